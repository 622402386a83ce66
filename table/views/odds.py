"""The figures for a table's odds panel. Anyone who may watch may ask."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from table.books import odds
from table.models import Table


@require_safe
@never_cache
def table_odds(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse(odds.of_table(get_object_or_404(Table, slug=slug)))
