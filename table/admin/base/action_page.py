"""The page behind each of a host's actions: what will happen, why, and one button."""

from typing import Any, ClassVar, Generic, TypeVar
from uuid import UUID, uuid4

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import OperationalError
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import View

from table.models import Guest
from table.play.pit import AlreadyDone, Order
from table.play.pit.each import Unfinished
from table.play.pit.orders import has_acted

Subject = TypeVar("Subject", bound=Model | None)


def key_field() -> forms.UUIDField:
    stale = "This form is incomplete. Load the page again."
    errors = {"required": stale, "invalid": stale}
    return forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, error_messages=errors)


def reason_field() -> forms.CharField:
    return forms.CharField(
        max_length=200,
        required=False,
        help_text="Kept for good in the pit log, which guests do not see.",
        error_messages={"required": "Give a reason: it is kept in the log."},
        widget=forms.TextInput({"autocomplete": "off"}),
    )


def key_in(sent: QueryDict) -> UUID | None:
    try:
        return UUID(sent.get("key", ""))
    except ValueError:
        return None


def named(guest: Guest) -> str:
    """Isolated, so that a right-to-left name does not reorder the sentence around it."""
    return f"\u2068{guest.name}\u2069 #{guest.pk}"


def page_of(row: Model) -> str:
    return reverse(f"admin:table_{row._meta.model_name}_change", args=[row.pk])


def require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise PermissionDenied


class ActionForm(forms.Form):
    key = key_field()
    reason = reason_field()


class ActionView(View, Generic[Subject]):
    """GET says what will happen and POST does it. A one-tap button posts without the GET."""

    model: ClassVar[type[Model]]
    permission: ClassVar[str]
    button: ClassVar[str]
    form_class: ClassVar[type[forms.BaseForm]] = ActionForm
    template: ClassVar[str] = "admin/base/action.html"
    needs_reason: ClassVar[bool] = False
    grave: ClassVar[bool] = False
    warning: ClassVar[str] = "This cannot be undone."
    """The last word on a grave action."""

    subject: Subject

    def title(self) -> str:
        return self.button

    def consequences(self) -> list[str]:
        return []

    def obstacle(self) -> str | None:
        """Why the form is not worth filling in. `table.play` has the last word."""
        return None

    def prepare(self, form: Any) -> None:
        """Fit the form's choices and first values to the subject."""

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        """Returns what the host is told."""
        raise NotImplementedError

    def find(self) -> Any:
        return get_object_or_404(self.model, pk=self.kwargs["pk"]) if self.kwargs else None

    def way_back(self) -> str:
        wanted = self.request.GET.get("next", "")
        home = reverse("admin:index")
        if wanted.startswith(home) and url_has_allowed_host_and_scheme(wanted, None):
            return wanted
        return page_of(self.subject) if isinstance(self.subject, Model) else home

    def way_on(self, order: Order) -> str:
        return self.way_back()

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        require(request, self.permission)
        self.subject = self.find()
        return super().dispatch(request, *args, **kwargs)

    def get(self, request: HttpRequest, **path: int) -> HttpResponse:
        # The page's script puts its key in the address, where Back and reload find it again.
        form, key = self._form(None), key_in(request.GET)
        form.initial["key"] = key or uuid4()
        return self._page(form, obstacle=self.obstacle(), done=has_acted(key))

    def post(self, request: HttpRequest, **path: int) -> HttpResponse:
        form = self._form(request.POST)
        if not form.is_valid():
            return self._page(form)
        data = form.cleaned_data
        order = Order(request.user.get_username(), data.get("reason", ""), data["key"])
        try:
            if has_acted(order.key):
                raise AlreadyDone
            messages.success(request, self.carry_out(order, data))
        except AlreadyDone as repeat:
            messages.warning(request, repeat.message)
        except Unfinished as shortfall:
            messages.error(request, str(shortfall))
        except ValidationError as refusal:
            return self._refused(form, refusal.messages)
        except OperationalError:
            return self._refused(form, ["The database is busy or out of reach. Try again."])
        return redirect(self.way_on(order))

    def _refused(self, form: forms.BaseForm, causes: list[str]) -> HttpResponse:
        form.add_error(None, ValidationError(causes))
        self.subject = self.find()  # The rollback did not undo what was changed in memory.
        return self._page(form)

    def _form(self, sent: Any) -> forms.BaseForm:
        form = self.form_class(sent, self.request.FILES or None, label_suffix="")
        if reason := form.fields.pop("reason", None):
            reason.required = self.needs_reason
            reason.label = "Reason" if self.needs_reason else "Reason (optional)"
            form.fields["reason"] = reason
        self.prepare(form)
        return form

    def _page(self, form: forms.BaseForm, **state: object) -> HttpResponse:
        context = {"title": self.title(), "view": self, "form": form, **state}
        return render(self.request, self.template, admin.site.each_context(self.request) | context)
