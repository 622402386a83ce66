"""A table under its lock: its rows in memory, and the events that changing them has raised."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import cache
from random import Random, SystemRandom
from typing import Any, Final, TypeAlias

import msgspec
from django.db import connection, models
from django.utils import timezone

from table.models import Commit, Guest, Phase, Round, Shoe, Stack, Step, Table, Terms
from table.models.hands import Played
from table.play import rows
from table.play.refusals import NoGuest
from table.rules import hand as hand_rules

Message: TypeAlias = dict[str, Any]
Clock: TypeAlias = Callable[[], datetime]

SYSTEM_CHANCE: Final = SystemRandom()
COMMITS_KEPT: Final = 200

TABLE: Final = "table_table WHERE id = %s"
ROUND: Final = (
    "table_round JOIN table_shoe ON shoe_id = table_shoe.id WHERE table_round.table_id = %s"
)
SEATED: Final = (
    "table_stack JOIN table_guest ON guest_id = table_guest.id"
    " WHERE table_id = %s AND seat IS NOT NULL"
)
# It locks both rows. With the table's alone, a commit made just before could go unseen.
REVISION: Final = (
    "SELECT revision, fault FROM table_table JOIN table_round ON table_id = id WHERE id = %s"
)
LOCK: Final = "FOR NO KEY UPDATE"
SKIP: Final = "SKIP LOCKED"


class TableBusy(Exception):
    """Another transaction holds a lock that this one would not wait for."""


class LockedTable:
    """Made and saved inside one transaction. Rows are changed in memory, and `save` writes them.

    A JSON field must be replaced, never changed in place, or `save` will not see the change.
    """

    def __init__(
        self,
        table_id: int,
        clock: Clock = timezone.now,
        chance: Random = SYSTEM_CHANCE,
        *,
        wait: bool = True,
    ) -> None:
        # SQLite has one lock, which the transaction holds already.
        postgres = connection.vendor == "postgresql"
        lock = f"{LOCK} {'' if wait else SKIP}" if postgres else ""
        found = rows.load((Table,), f"{TABLE} {lock}", table_id)
        if not found:
            raise TableBusy
        self.row: Table = found[0][0]
        self.clock, self.chance, self.waits = clock, chance, wait
        [[round_, shoe]] = rows.load((Round, Shoe), ROUND, table_id)
        self.round: Round = round_
        self.round.shoe = shoe
        self.seats: dict[int, Stack] = {}
        for stack, guest in rows.load((Stack, Guest), SEATED, table_id):
            self.seats[stack.seat], stack.guest = stack, guest
        self._stored: dict[int, tuple[models.Model, dict[str, object]]] = {}
        self._revision_sql = f"{REVISION} {LOCK} {SKIP}" if postgres else REVISION
        self._terms: tuple[object, Terms] | None = None
        self._dealt: tuple[object, int, hand_rules.Hand] | None = None
        self._hands: tuple[int, list[Played]] | None = None
        self.watch(self.row, self.round, *self.seats.values())
        self._begin()

    def lock_again(self) -> bool:
        """In a later transaction, once the last has committed. False if the rows have changed."""
        found = rows.select(self._revision_sql, self.row.pk)
        if not found:
            raise TableBusy
        self._begin()
        return found[0] == (self.round.revision, self.round.fault)

    def _begin(self) -> None:
        # Read only once the lock is held, so that time never runs backwards at a table.
        self.now = self.clock()
        self.messages: list[Message] = []
        self.reseated: set[int] = set()
        self.dismissed: set[int] = set()
        self.snapshots_for_all = False

    @property
    def terms(self) -> Terms:
        if self._terms is None or self._terms[0] is not self.round.terms:
            self._terms = self.round.terms, msgspec.convert(self.round.terms, Terms)
        return self._terms[1]

    @property
    def secret_hand(self) -> hand_rules.Hand:
        """The hand being dealt, whole. Only `public` may pass any of it on."""
        order, position = self.round.shoe.order, self.round.position
        if self._dealt is None or self._dealt[:2] != (order, position):
            self._dealt = order, position, order.hand_at(position)
        return self._dealt[2]

    @property
    def turning_order(self) -> tuple[tuple[hand_rules.Side, int], ...]:
        """The side and index of each card on the felt, in the order in which they are turned."""
        drawn = self.round.drawn
        return self.secret_hand.turning_order[:drawn] if drawn else ()

    @property
    def next_terms(self) -> Terms:
        return msgspec.structs.replace(self.row.terms, tournament=self.round.tournament_id)

    @property
    def untouched(self) -> bool:
        """Bets are open and no countdown has begun, so the hand can still be changed or dropped."""
        return self.round.phase == Phase.BETTING and self.round.closes_at is None

    @property
    def in_tournament(self) -> bool:
        """Whether the hands now being played count towards one."""
        round_ = self.round
        return bool(round_.hands_left) and round_.terms.get("tournament") == round_.tournament_id

    def settled_hands(self) -> list[Played]:
        """The hands of the present shoe. Settlement adds to this list."""
        if self._hands is None or self._hands[0] != self.round.shoe_id:
            hands = self.round.shoe.hands.order_by("number")
            found = hands.values_list("number", "player", "banker")
            self._hands = self.round.shoe_id, [Played.read(*hand) for hand in found]
        return self._hands[1]

    def seated(self) -> Iterator[tuple[int, Stack]]:
        """The occupied seats in order. Guests may stand up while this is walked."""
        return ((seat, stack) for seat, stack in sorted(self.seats.items()) if stack.seat == seat)

    def stack_of(self, guest_id: int | None) -> Stack | None:
        """The guest's stack, if they are seated."""
        return next((stack for stack in self.seats.values() if stack.guest_id == guest_id), None)

    def guest(self, guest_id: int) -> Guest:
        stack = self.stack_of(guest_id)
        if guest := stack.guest if stack else Guest.objects.filter(pk=guest_id).first():
            return guest
        raise NoGuest

    def bets_in_play(self, stack: Stack) -> bool:
        return self.round.phase == Phase.DEALING and bool(stack.bets)

    def after(self, seconds: float) -> datetime:
        """The end of a pause that lasts so long at pace 1."""
        # The table's time stands still while it is paused, and `resume` makes up the difference.
        return (self.round.paused_at or self.now) + timedelta(seconds=seconds * self.terms.pace)

    def schedule(self, step: Step, seconds: float) -> None:
        self.round.step, self.round.step_at = step, self.after(seconds)

    def emit(self, event: str, /, **fields: object) -> None:
        self.round.version += 1
        self.messages.append({"type": event, "version": self.round.version, **fields})

    def call(self, *calls: Message) -> None:
        """What the Stickperson says in one breath."""
        self.round.calls = list(calls)
        self.emit("call", calls=self.round.calls)

    def watch(self, *stored: models.Model) -> None:
        """Note these rows as stored, so that `save` writes whatever changes in them from now."""
        for row in stored:
            self._stored[id(row)] = row, vars(row).copy()

    def write(self, row: models.Model) -> None:
        if changes := self._changes(row):
            rows.update(row, changes)
        self.watch(row)

    def stack_for(self, stack: Stack) -> Stack:
        """This table's own copy of one of its stacks, seated or not, which `save` will write."""
        if seated := self.stack_of(stack.guest_id):
            return seated
        fresh = Stack.objects.select_related("guest").get(pk=stack.pk)
        known = next((row for row, _ in self._stored.values() if row == fresh), None)
        if isinstance(known, Stack):
            return known
        self.watch(fresh)
        return fresh

    def release(self, stack: Stack) -> None:
        """Write a stack that has left its seat, and forget it."""
        self.write(stack)
        del self._stored[id(stack)]

    def save(self) -> Commit | None:
        """Write what has changed. Returns what the sockets must be told, if anything changed."""
        news = self.messages or self.reseated or self.dismissed or self.snapshots_for_all
        if not (news or any(map(self._changes, self._touched()))):
            return None
        self.round.revision += 1
        for row in self._touched():
            self.write(row)
        if self.round.revision % COMMITS_KEPT == 0:
            oldest = self.round.revision - COMMITS_KEPT
            Commit.objects.filter(table=self.row, revision__lt=oldest).delete()
        commit = Commit(
            table_id=self.row.pk,
            revision=self.round.revision,
            messages=msgspec.json.encode(self.messages).decode(),
            everyone=self.snapshots_for_all,
            reseated=sorted(self.reseated),
            dismissed=sorted(self.dismissed),
        )
        rows.insert(commit)
        return commit

    def _touched(self) -> list[models.Model]:
        return [row for row, stored in self._stored.values() if row.__dict__ != stored]

    def _changes(self, row: models.Model) -> tuple[str, ...]:
        now, stored = vars(row), self._stored[id(row)][1]
        return tuple([name for name in _attributes(type(row)) if now[name] != stored[name]])


@cache
def _attributes(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]
