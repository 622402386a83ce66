"""The lobby's one button."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from table.play.lobby import play_now
from table.play.refusals import Banned, NoGuest, Refusal
from table.views.identity import guest_of, refused


@require_POST
def seat(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    if guest is None:
        return refused(NoGuest())
    if guest.banned:
        return refused(Banned(), status=403)
    try:
        table, seated = play_now.place(guest, settings.GUEST_TABLES)
    except Refusal as refusal:
        return refused(refusal, status=403 if isinstance(refusal, Banned) else 400)
    return JsonResponse({"table": table.slug, "url": table.get_absolute_url(), "seated": seated})
