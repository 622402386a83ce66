"""What no page of the house's admin allows, whoever is logged in."""

from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import capfirst

from table.admin.base.filters import NamesBadFilters

if TYPE_CHECKING:
    _Inline = admin.TabularInline[Any, Any]
else:
    _Inline = admin.TabularInline


class Guarded(NamesBadFilters):
    """Nothing is deleted, and a list answers only the lookups that it names."""

    lookups: ClassVar[tuple[str, ...]] = ()
    """What this list's filters, and links to it, put in the query string."""

    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any of a model's own fields, and `?key__startswith=` spells out a secret.
        return lookup in self.lookups

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = {"title": capfirst(self.opts.verbose_name_plural)}
        return super().changelist_view(request, title | (extra_context or {}))

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        raise Http404

    def log_addition(self, *args: Any) -> Any:
        """The pit log is the record. Django's own is deleted with the account, and keeps names."""

    def log_change(self, *args: Any) -> Any:
        """As with an addition."""


class Unchangeable:
    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class Record(Unchangeable, Guarded):
    actions = None


class RecordInline(Unchangeable, _Inline):
    pass
