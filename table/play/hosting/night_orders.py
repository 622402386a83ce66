"""What the host of a private night can order."""

from typing import ClassVar, TypeAlias
from uuid import uuid4

from django.utils.translation import gettext, gettext_noop
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import astuple

from table.models import Action, Claim, Guest, Night, Presence
from table.play.hosting import limits, roles
from table.play.hosting.asking import Asker, Request, Slug, Tag, all_or_nothing
from table.play.hosting.choices import Choices, whole_chips
from table.play.house import titles
from table.play.pit import (
    Order,
    attendees,
    clubs,
    finals,
    handing_over,
    nights,
    people,
    staging,
    tournaments,
)
from table.play.pit.orders import has_acted
from table.play.refusals import BetsClosed, Muted, NotHost, NotPossible
from table.play.store import locks


class NightOrder(Request, frozen=True, kw_only=True, tag_field="action"):
    logged_as: ClassVar[Action.Kind] = Action.Kind.CHANGE_NIGHT
    """If the pit itself logs nothing under the key."""
    opens_tables: ClassVar[bool] = False
    outlives_the_night: ClassVar[bool] = False

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        raise NotImplementedError


def obey(asker: Asker, night: Night, wanted: NightOrder) -> None:
    """All of it or none, and once however often it is sent."""
    action = wanted.__struct_config__.tag
    order = asker.order(wanted.key, f"{action} at night {night.pk}")
    # Before their role, which this very order may have ended.
    if has_acted(order.key):
        return
    roles.require_host(night, asker.guest)
    limits.count_order(asker)
    with all_or_nothing():
        if wanted.opens_tables:
            locks.lock_lobby()
        night = locks.lock_night(night)
        if has_acted(order.key):
            return
        roles.require_host(night, asker.guest)
        if not wanted.outlives_the_night:
            _require_open(night)
        night.attendees.filter(guest=asker.guest).update(seen_at=asker.clock())
        wanted.carry_out(asker, order, night)
        # Even if it changed nothing now, a late copy of it must not act either.
        if not has_acted(order.key):
            order.log(wanted.logged_as, str(action), night=night)


def take_over(asker: Asker, night: Night) -> None:
    def is_due() -> bool:
        if roles.hosts_night(night, asker.guest):
            return False
        if roles.heir(night, asker.clock()) != asker.guest.pk:
            raise NotHost(gettext_noop("It is not for you to take over just now."))
        return True

    if is_due():
        with all_or_nothing():
            locks.lock_night(night)
            if is_due():
                attendees.take_over(asker.order(uuid4(), "take over"), night, asker.guest)


def _require_open(night: Night) -> None:
    if not night.is_open:
        raise BetsClosed(gettext_noop("This night is over: its tables are closed."))


class Pause(NightOrder, frozen=True, tag="pause"):
    logged_as = Action.Kind.PAUSE

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        nights.pause(order, night)


class Resume(NightOrder, frozen=True, tag="resume"):
    logged_as = Action.Kind.RESUME

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        nights.resume(order, night)


class Close(NightOrder, frozen=True, tag="close"):
    outlives_the_night = True

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        nights.close(order, night)


class AddTable(NightOrder, frozen=True, tag="add_table"):
    opens_tables = True

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        _add_tables(asker, order, night, 1)


class Announce(NightOrder, frozen=True, tag="announce"):
    text: str

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        if asker.guest.muted:
            raise Muted
        nights.tell(order, night, self.text)


class Lock(NightOrder, frozen=True, tag="lock"):
    on: bool

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        nights.change_tables(order, night, {"locked": self.on})


class Rename(NightOrder, frozen=True, tag="rename"):
    title: str

    outlives_the_night = True

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        nights.rename(order, night, titles.checked(self.title))


class Settings(Choices, NightOrder, frozen=True, kw_only=True, tag_field="action", tag="settings"):
    title: str | UnsetType = UNSET

    opens_tables = True

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        if self.title is not UNSET and titles.checked(self.title) != night.name:
            nights.rename(order.part("title"), night, self.title)
        if self.club and (club := roles.club_hosted(self.club, asker.guest)) != night.club:
            clubs.adopt(order.part("club"), club, night)
        if self.felt and self.felt != night.felt:
            staging.set_felt(order.part("felt"), night, self.felt)
        nights.change_tables(order, night, self.fields())
        night.refresh_from_db()
        lacking = nights.tables_for(self.heads or 0) - night.tables.filter(closed=False).count()
        if lacking > 0:
            _add_tables(asker, order.part("tables"), night, lacking)


def _add_tables(asker: Asker, order: Order, night: Night, count: int) -> None:
    """A pause or a lock is the whole night's, so it holds at a new table too."""
    limits.count_tables(asker, has=night.tables.count(), adding=count)
    paused = not night.tables.filter(closed=False, round__paused_at=None).exists()
    for number in range(count):
        nights.add_table_like_the_last(order.part(number) if number else order, night, "locked")
    if paused:
        nights.pause(order.part("pause"), night)


class AboutGuest(NightOrder, frozen=True, kw_only=True):
    tag: Tag

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        self.act_on(order, night, roles.one_of(roles.comers(night), self.tag))

    def act_on(self, order: Order, night: Night, guest: Guest) -> None:
        raise NotImplementedError


class Give(AboutGuest, frozen=True, tag="give"):
    amount: int

    def act_on(self, order: Order, night: Night, guest: Guest) -> None:
        attendees.give(order, night, guest, self.amount)


class StandUp(AboutGuest, frozen=True, tag="stand_up"):
    def act_on(self, order: Order, night: Night, guest: Guest) -> None:
        attendees.stand_up(order, night, guest)


class Approve(AboutGuest, frozen=True, tag="approve"):
    def act_on(self, order: Order, night: Night, guest: Guest) -> None:
        handing_over.hand_over(order, night, _claim(night, guest))


class Decline(AboutGuest, frozen=True, tag="decline"):
    def act_on(self, order: Order, night: Night, guest: Guest) -> None:
        people.decline_claim(order, _claim(night, guest))


def _claim(night: Night, asker: Guest) -> Claim:
    claim = Claim.objects.filter(asker=asker, table__night=night).first()
    if claim is None:
        raise NotPossible(why=gettext("That request has been answered or changed."))
    return claim


class Mute(AboutGuest, frozen=True, tag="mute"):
    on: bool

    def act_on(self, order: Order, night: Night, guest: Guest) -> None:
        attendees.mute(order, night, guest, muted=self.on)


class Remove(AboutGuest, frozen=True, tag="remove"):
    on: bool

    def act_on(self, order: Order, night: Night, guest: Guest) -> None:
        attendees.remove(order, night, guest, removed=self.on)


class CoHost(AboutGuest, frozen=True, tag="co_host"):
    on: bool

    def act_on(self, order: Order, night: Night, guest: Guest) -> None:
        attendees.co_host(order, night, guest, on=self.on)


class Pin(NightOrder, frozen=True, tag="pin"):
    table: Slug | None

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        row = night.tables.filter(slug=self.table or "").first()
        if self.table and not row:
            raise NotPossible(why=gettext("That is not one of this night's open tables."))
        staging.pin(order, night, row)


class FinalWanted(Struct, frozen=True):
    seats: int
    hands: int


class StartTournament(NightOrder, frozen=True, tag="start_tournament"):
    hands: int
    stack: int
    final: FinalWanted | None = None
    secret_hands: int = 0
    podium_by_hand: bool = False

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        tournaments.start_tournament(
            *(order, night, self.hands, whole_chips(self.stack)),
            final=tournaments.FinalTable(*astuple(self.final)) if self.final else None,
            secret_hands=self.secret_hands,
            podium_by_hand=self.podium_by_hand,
        )


class ReplaceFinalist(AboutGuest, frozen=True, tag="replace_finalist"):
    on: bool = True

    def act_on(self, order: Order, night: Night, guest: Guest) -> None:
        # Or a host could clear their own way to the final.
        if self.on and Presence.objects.filter(table__night=night, guest=guest).exists():
            raise NotPossible(why=gettext("That guest is still here."))
        finals.replace_finalist(order, night, guest, replaced=self.on)


class StartFinal(NightOrder, frozen=True, tag="start_final"):
    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        finals.start_final(order, night)


class SkipFinal(NightOrder, frozen=True, tag="skip_final"):
    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        finals.skip_final(order, night)


class StepPodium(NightOrder, frozen=True, tag="step_podium"):
    outlives_the_night = True

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        staging.step_podium(order, night)


class StopTournament(NightOrder, frozen=True, tag="stop_tournament"):
    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        tournaments.stop_tournament(order, night)


class EndTournament(NightOrder, frozen=True, tag="end_tournament"):
    outlives_the_night = True

    def carry_out(self, asker: Asker, order: Order, night: Night) -> None:
        tournaments.end_tournament(order, night)


AnyNightOrder: TypeAlias = (
    Pause
    | Resume
    | Close
    | AddTable
    | Announce
    | Lock
    | Rename
    | Settings
    | Give
    | StandUp
    | Approve
    | Decline
    | Mute
    | Remove
    | CoHost
    | Pin
    | StartTournament
    | ReplaceFinalist
    | StartFinal
    | SkipFinal
    | StepPodium
    | StopTournament
    | EndTournament
)
