"""What the house can tell a page about its records."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from table.books import history
from table.models import Table
from table.play.refusals import BadMessage, NoGuest
from table.views.api import guest_of, refused


@require_safe
@never_cache
def my_hands(request: HttpRequest, slug: str) -> HttpResponse:
    table, guest = get_object_or_404(Table, slug=slug), guest_of(request)
    if guest is None:
        return refused(NoGuest())
    try:
        before = int(request.GET["before"]) if "before" in request.GET else None
    except ValueError:
        return refused(BadMessage(cause="`before` must be a hand's number"))
    stack = table.stacks.filter(guest=guest).first()
    return JsonResponse(history.page(stack, before) if stack else history.NO_HANDS)
