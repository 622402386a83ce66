"""Starting a night, and running it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from table.models import Club, Felt, Guest, Night
from table.play.hosting import desk, night_orders, roles, starting
from table.play.hosting.asking import Asker
from table.play.refusals import BadMessage
from table.views.api import address_of, for_guest, guest_of, read


@require_safe
@never_cache
@ensure_csrf_cookie
def start_page(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    context = {
        "guest": guest,
        "felts": Felt.choices,
        "allowed": settings.GUEST_TABLES > 0,
        "clubs": Club.objects.filter(hosts__guest=guest, closed=False) if guest else [],
    }
    return render(request, "table/hosting/start.html", context)


@require_POST
@for_guest
def start(request: HttpRequest, guest: Guest) -> HttpResponse:
    night = starting.start(Asker(guest, address_of(request)), read(request, starting.NewNight))
    return JsonResponse({"night": night.slug, "url": night.get_absolute_url(), "code": night.code})


@require_POST
@for_guest
def order(request: HttpRequest, guest: Guest, slug: str) -> HttpResponse:
    night = get_object_or_404(Night, slug=slug)
    try:
        wanted = read(request, night_orders.AnyNightOrder)
    except BadMessage:
        roles.require_host(night, guest)
        raise
    night_orders.obey(Asker(guest, address_of(request)), night, wanted)
    return JsonResponse({})


@require_safe
@never_cache
@for_guest
def sheet(request: HttpRequest, guest: Guest, slug: str) -> HttpResponse:
    night = get_object_or_404(Night, slug=slug)
    return JsonResponse(desk.for_guest(night, guest, timezone.now()))


@require_POST
@for_guest
def take_over(request: HttpRequest, guest: Guest, slug: str) -> HttpResponse:
    night_orders.take_over(Asker(guest), get_object_or_404(Night, slug=slug))
    return JsonResponse({})
