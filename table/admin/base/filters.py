"""A list's filters, and the answer to one that was edited by hand and cannot be used."""

from copy import copy
from typing import TYPE_CHECKING, Any, Final

from django.contrib import admin
from django.contrib.admin.exceptions import DisallowedModelAdminLookup, DisallowedModelAdminToField
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import BadRequest
from django.core.paginator import InvalidPage
from django.db.models import Q, QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode

from table.models import Night
from table.rules.quoting import quoted

if TYPE_CHECKING:
    _ModelAdmin = admin.ModelAdmin[Any]
else:
    _ModelAdmin = admin.ModelAdmin

NO_SUCH_FILTER: Final = (DisallowedModelAdminLookup, DisallowedModelAdminToField)
# A date in year 1 or 9999 may overflow on its way to UTC.
BAD_VALUE: Final = (IncorrectLookupParameters, OverflowError)


class BadFilter(BadRequest):
    """Its text is for the host."""


class NamesBadFilters(_ModelAdmin):
    """Django gives a bare 400 for an unknown filter, and the whole list for a bad value."""

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        try:
            return super().get_changelist_instance(request)
        except NO_SUCH_FILTER + BAD_VALUE as error:
            # A list may shrink under an honest link to its last page.
            if not isinstance(error.__context__, InvalidPage):
                for name, values in request.GET.lists():
                    self._try_alone(request, name, values)
            raise

    def _try_alone(self, request: HttpRequest, name: str, values: list[str]) -> None:
        """Django's errors do not all say which filter they are about."""
        alone: Any = copy(request)
        alone.GET = QueryDict(urlencode({name: values}, doseq=True))
        try:
            super().get_changelist_instance(alone)
        except NO_SUCH_FILTER:
            raise BadFilter(f"This list has no filter {quoted(name)}.") from None
        except BAD_VALUE as error:
            if not isinstance(error.__context__, InvalidPage):
                typed = quoted(", ".join(values))
                raise BadFilter(f"The filter {quoted(name)} cannot be {typed}.") from None


class DateFilter(admin.DateFieldListFilter):
    """Django would head it with the field's name: "By at"."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = "date"


class WhoseFilter(admin.SimpleListFilter):
    """Of nights, or of tables."""

    title, parameter_name = "who opened it", "whose"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("house", "The house"), ("guests", "Guests")]

    def queryset(self, request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() is None:
            return rows
        if self.value() not in dict(self.lookup_choices):
            raise IncorrectLookupParameters
        theirs = Q(started_by__isnull=False) if rows.model is Night else Q(guest_opened=True)
        return rows.filter(theirs if self.value() == "guests" else ~theirs)
