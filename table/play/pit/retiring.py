"""What erasing a guest does to the nights and clubs that they host."""

from typing import Final

from django.db.models import Q

from table.models import Club, ClubHost, Guest, Night, Purse
from table.models.guests import IN_GOOD_STANDING
from table.play.house.titles import LONGEST_TITLE
from table.play.pit import mentions, nights
from table.play.pit.orders import Order
from table.play.text import fits

UNTITLED: Final = "Baccarat"


def retire(order: Order, guest: Guest) -> None:
    """Their name leaves the titles, and a club left with no host passes to its first member."""
    hosted = Q(started_by=guest) | Q(pk__in=guest.attendances.filter(host=True).values("night"))
    for night in Night.objects.filter(hosted):
        if (title := _without(guest, night.name)) != night.name:
            nights.rename(order.part(f"night {night.pk}"), night, title)
    for club in Club.objects.filter(Q(founded_by=guest) | Q(hosts__guest=guest)).distinct():
        Club.objects.filter(pk=club.pk).update(name=_without(guest, club.name))
        club.hosts.filter(guest=guest).delete()
        members = Purse.objects.filter(IN_GOOD_STANDING, night__club=club)
        heir = members.exclude(guest=guest).order_by("pk").first()
        if heir and not club.hosts.exists():
            ClubHost.objects.create(club=club, guest_id=heir.guest_id)


def _without(guest: Guest, title: str) -> str:
    title = mentions.by_number(title, guest.name, guest.pk)
    return title if fits(title, LONGEST_TITLE) else UNTITLED
