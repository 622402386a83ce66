"""A guest founds a club, and its hosts run it."""

from typing import TypeAlias

from django.utils.translation import gettext
from msgspec import UNSET, UnsetType

from table.models import Club, Night
from table.play.hosting import limits, roles
from table.play.hosting.asking import Asker, Request, Slug, Tag, all_or_nothing
from table.play.house import titles
from table.play.pit import Order, clubs
from table.play.pit.orders import has_acted
from table.play.refusals import NotHost, NotPossible
from table.play.store import locks


class NewClub(Request, frozen=True, kw_only=True):
    name: str
    night: Slug | UnsetType = UNSET
    """One that they host, to be its first."""


def found(asker: Asker, wanted: NewClub) -> Club:
    order = asker.order(wanted.key, "a club")
    with all_or_nothing():
        locks.lock_lobby()
        if club := Club.objects.filter(actions__key=order.key).first():
            return club
        name = titles.checked(wanted.name)
        limits.count_club(asker)
        club = clubs.found(order, name, asker.guest)
        if wanted.night:
            clubs.adopt(order.part("night"), club, _first_night(asker, wanted.night))
    return club


def _first_night(asker: Asker, slug: str) -> Night:
    night = Night.objects.filter(slug=slug).first()
    if not (night and roles.hosts_night(night, asker.guest)):
        raise NotHost
    if night.club_id:
        raise NotPossible(why=gettext("That night already belongs to a club."))
    return night


class ClubOrder(Request, frozen=True, kw_only=True, tag_field="action"):
    def carry_out(self, order: Order, club: Club) -> None:
        raise NotImplementedError


def obey(asker: Asker, club: Club, wanted: ClubOrder) -> None:
    order = asker.order(wanted.key, f"{wanted.__struct_config__.tag} at club {club.pk}")
    if has_acted(order.key):
        return
    roles.club_hosted(club.slug, asker.guest)
    limits.count_order(asker)
    with all_or_nothing():
        clubs.locked(club)
        if not has_acted(order.key):
            wanted.carry_out(order, roles.club_hosted(club.slug, asker.guest))


class NewSeason(ClubOrder, frozen=True, tag="new_season"):
    def carry_out(self, order: Order, club: Club) -> None:
        clubs.new_season(order, club)


class Rename(ClubOrder, frozen=True, tag="rename"):
    name: str

    def carry_out(self, order: Order, club: Club) -> None:
        clubs.rename(order, club, titles.checked(self.name))


class CoHost(ClubOrder, frozen=True, tag="co_host"):
    tag: Tag
    on: bool

    def carry_out(self, order: Order, club: Club) -> None:
        clubs.co_host(order, club, roles.one_of(roles.members(club), self.tag), on=self.on)


AnyClubOrder: TypeAlias = NewSeason | Rename | CoHost
