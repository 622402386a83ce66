"""Who hosts a night or a club, who has come to it, and who may step in."""

from datetime import datetime, timedelta
from typing import Final

from django.db.models import Q, QuerySet

from table.models import Attendee, ChatLine, Claim, Club, Guest, Night, Presence, Purse
from table.models.guests import IN_GOOD_STANDING
from table.play.refusals import Banned, NoSuchGuest, NotHost

HOSTS_AWAITED: Final = timedelta(minutes=10)


def hosts_night(night: Night, guest: Guest | None) -> bool:
    return guest is not None and night.attendees.filter(guest=guest, host=True).exists()


def hosts_club(club: Club, guest: Guest | None) -> bool:
    return guest is not None and club.hosts.filter(guest=guest).exists()


def require_host(night: Night, guest: Guest) -> None:
    if not hosts_night(night, guest):
        raise NotHost


def club_hosted(slug: str, guest: Guest) -> Club:
    """One that does not exist is refused alike, so that no address can be tried this way."""
    club = Club.objects.filter(slug=slug, closed=False, hosts__guest=guest).first()
    if club is None:
        raise NotHost
    return club


def come(night: Night, guest: Guest) -> None:
    """Its hosts can then see them, even if they find no seat."""
    if Attendee.objects.get_or_create(night=night, guest=guest)[0].removed:
        raise Banned


def comers(night: Night) -> QuerySet[Guest]:
    """Whoever has asked for a seat, sat, spoken, or has a socket open there."""
    traces = (
        night.attendees.all(),
        night.purses.all(),
        Presence.objects.filter(table__night=night),
        ChatLine.objects.filter(table__night=night),
    )
    asking = Claim.objects.filter(table__night=night).values("asker")
    tags = asking.union(*(trace.values("guest") for trace in traces))
    return Guest.objects.filter(pk__in=tags, style="", same_as=None, banned=False, erased=False)


def members(club: Club) -> QuerySet[Guest]:
    sat = Purse.objects.filter(night__club=club).values("guest")
    either = Q(pk__in=sat) | Q(pk__in=club.hosts.values("guest"))
    return Guest.objects.filter(either, same_as=None, banned=False, erased=False)


def one_of(guests: QuerySet[Guest], tag: int) -> Guest:
    guest = guests.filter(pk=tag).first()
    if guest is None:
        raise NoSuchGuest
    return guest


def heir(night: Night, now: datetime) -> int | None:
    """Once every host has been gone for a while: of those who are there, the first to have sat."""
    here = Presence.objects.filter(table__night=night, guest__isnull=False).values("guest")
    about = Q(guest__in=here) | Q(seen_at__gt=now - HOSTS_AWAITED)
    if not night.is_private or night.attendees.filter(about, IN_GOOD_STANDING, host=True).exists():
        return None
    removed = night.attendees.filter(removed=True).values("guest")
    present = night.purses.filter(IN_GOOD_STANDING, guest__in=here).exclude(guest__in=removed)
    return present.order_by("pk").values_list("guest", flat=True).first()
