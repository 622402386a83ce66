"""Founding and running a club."""

from django.db import transaction
from django.db.models import F

from table.models import Action, Club, ClubHost, Guest, Night
from table.models.guests import IN_GOOD_STANDING
from table.play.house import titles
from table.play.pit import attendees, nights
from table.play.pit.orders import Order


@transaction.atomic
def found(order: Order, name: str, host: Guest) -> Club:
    club = Club.objects.create(name=titles.valid(name), founded_by=host, founded_at=order.clock())
    order.log(Action.Kind.FOUND_CLUB, club=club)
    ClubHost.objects.create(club=club, guest=host)
    return club


@transaction.atomic
def adopt(order: Order, club: Club, night: Night) -> None:
    """The night counts in the club's present season."""
    order.log(Action.Kind.CHANGE_CLUB, "a night", club=club, night=night)
    night.club, night.season = club, locked(club).season
    night.save(update_fields=["club", "season"])


@transaction.atomic
def rename(order: Order, club: Club, name: str) -> None:
    club.name = titles.valid(name)
    order.log(Action.Kind.CHANGE_CLUB, "a new name", club=club)
    club.save(update_fields=["name"])


@transaction.atomic
def new_season(order: Order, club: Club) -> None:
    """A night that is still open counts in the new one, so that the old one's winner is final."""
    season = locked(club).season + 1
    order.log(Action.Kind.NEW_SEASON, f"season {season}", club=club)
    Club.objects.filter(pk=club.pk).update(season=F("season") + 1)
    club.nights.filter(tables__closed=False).update(season=season)


@transaction.atomic
def co_host(order: Order, club: Club, guest: Guest, *, on: bool) -> None:
    order.log(Action.Kind.CO_HOST, "on" if on else "off", club=club, guest=guest)
    others = locked(club).hosts.filter(IN_GOOD_STANDING).exclude(guest=guest)
    attendees.check_hosts(others.count(), on=on)
    if on:
        ClubHost.objects.get_or_create(club=club, guest=guest)
    else:
        club.hosts.filter(guest=guest).delete()


def close(order: Order, club: Club) -> None:
    """Its link shows nothing, and its open nights close."""
    with transaction.atomic():
        order.log(Action.Kind.CHANGE_CLUB, "closed", club=club)
        Club.objects.filter(pk=club.pk).update(closed=True)
    for night in club.nights.filter(tables__closed=False).distinct():
        nights.close(order.part(night.pk), night)


@transaction.atomic
def reopen(order: Order, club: Club) -> None:
    order.log(Action.Kind.CHANGE_CLUB, "reopened", club=club)
    Club.objects.filter(pk=club.pk).update(closed=False)


def locked(club: Club) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club.pk)
