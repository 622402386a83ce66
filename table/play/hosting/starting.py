"""A guest starts a night."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from msgspec import UNSET, UnsetType

from table.models import Club, Felt, Guest, Night
from table.play.hosting import limits, roles
from table.play.hosting.asking import Asker, Slug, all_or_nothing
from table.play.hosting.choices import Choices
from table.play.house import titles
from table.play.pit import Order, attendees, clubs, nights, rehearsal, staging
from table.play.pit.tables import ALIKE
from table.play.refusals import NotPossible
from table.play.store import locks
from table.rules.seats import SEATS


class NewNight(Choices, frozen=True, kw_only=True):
    title: str
    after: Slug | UnsetType = UNSET
    """An earlier night, whose settings stand in for the defaults."""
    rehearsal: bool = False
    """House guests play a whole evening, on settings of its own."""


def start(asker: Asker, wanted: NewNight) -> Night:
    order, guest = asker.order(wanted.key, "a night"), asker.guest
    done = Night.objects.filter(actions__key=order.key)
    if night := done.first():
        return night
    title, settings = titles.checked(wanted.title), wanted.fields()
    if wanted.rehearsal:
        return _rehearse(asker, order, title)
    club = roles.club_hosted(wanted.club, guest) if wanted.club else None
    heads, earlier = len(SEATS), None
    if wanted.after:
        earlier = Night.objects.filter(slug=wanted.after).first()
        if earlier is None:
            raise NotPossible(why=gettext("There is no such night."))
        settings = _settings_of(earlier) | settings
        heads = min(max(earlier.purses.count(), heads), limits.TABLES_A_NIGHT * len(SEATS))
        club = club if wanted.club is not UNSET else _club_carried_on(earlier, guest)
    # Anyone may copy a night, but only its hosts can lead its guests on.
    leads_on = earlier is not None and leads_on_from(earlier, guest)
    heads = wanted.heads or heads
    with all_or_nothing():
        locks.lock_lobby()
        if night := done.first():
            return night
        # Everyone may press "Play again", and they mean the same night.
        if earlier and (leads_on or _played(earlier, guest)) and (night := sequel_of(earlier)):
            if leads_on:
                _host_again(order, night, guest)
            return night
        limits.count_night(asker)
        limits.count_tables(asker, has=0, adding=nights.tables_for(heads))
        night = nights.start_night(order, title, heads, settings, guest)
        felt = wanted.felt or Felt(earlier.felt if earlier else night.felt)
        if felt != night.felt:
            staging.set_felt(order.part("felt"), night, felt)
        if leads_on:
            Night.objects.filter(pk=night.pk).update(follows=earlier)
        if club:
            clubs.adopt(order.part("club"), club, night)
    return night


def sequel_of(night: Night) -> Night | None:
    """The next night, while it is open."""
    return night.sequels.filter(tables__closed=False).first()


def leads_on_from(night: Night, guest: Guest | None) -> bool:
    """Whether the next night that they start is the one that this one's guests are offered."""
    if night.club and not night.club.closed:
        return roles.hosts_club(night.club, guest)
    return roles.hosts_night(night, guest)


def _played(night: Night, guest: Guest) -> bool:
    return roles.comers(night).filter(pk=guest.pk).exists()


def _host_again(order: Order, night: Night, guest: Guest) -> None:
    """Another host was quicker."""
    with suppress(ValidationError):
        if not roles.hosts_night(night, guest):
            attendees.co_host(order, night, guest, on=True)


def _rehearse(asker: Asker, order: Order, title: str) -> Night:
    with all_or_nothing():
        locks.lock_lobby()
        if night := Night.objects.filter(actions__key=order.key).first():
            return night
        limits.count_night(asker)
        limits.count_tables(asker, has=0, adding=nights.tables_for(rehearsal.HEADS))
        return rehearsal.start(order, title, asker.guest)


def _settings_of(night: Night) -> dict[str, Any]:
    return dict(night.tables.values(*ALIKE).order_by("pk").last() or {})


def _club_carried_on(night: Night, guest: Guest) -> Club | None:
    club = night.club
    return club if club and not club.closed and roles.hosts_club(club, guest) else None
