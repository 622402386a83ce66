"""The lobby's one button."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from table.models import Guest
from table.play.lobby import play_now
from table.views.api import for_guest


@require_POST
@for_guest
def seat(request: HttpRequest, guest: Guest) -> HttpResponse:
    table, seated = play_now.place(guest, settings.GUEST_TABLES)
    return JsonResponse({"table": table.slug, "url": table.get_absolute_url(), "seated": seated})
