"""A table in memory: what play decides on. Nothing here knows how it is stored.

A list or dict in a round or a stack holds only values that cannot change. One shallow copy is then
a whole copy, which is what lets the store undo a command and notice an edit.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random, SystemRandom
from typing import Any, Final, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from table.models import Guest, Phase, Shoe, Step, Table, Terms, Tournament
from table.models.guests import Holding
from table.models.hands import Played
from table.models.rounds import BETS_IN_PLAY
from table.play.public.calls import Call
from table.play.public.events import NOTHING_TO_THE_STANDINGS, Called, Event
from table.play.public.messages import Said
from table.rules.hand import Hand, Side

Clock: TypeAlias = Callable[[], datetime]

SYSTEM_CHANCE: Final = SystemRandom()


class Announcement(Struct, frozen=True, omit_defaults=True):
    text: str
    at: int
    table_only: bool = False


class RoundState(Struct):
    """The fields of `Round`, where each is explained."""

    pk: int
    version: int
    revision: int
    standings_mark: int
    hand: int
    withdrawn: bool
    terms: Terms
    phase: Phase
    calls: tuple[Call, ...]
    watchers: int
    queue: list[int]
    queue_joined: dict[str, float]
    stamps: dict[str, tuple[str, int]]
    announcement: Announcement | None
    fault: str
    tournament: Tournament | None
    hands_left: int | None

    opened_at: datetime | None
    closes_at: datetime | None
    paused_at: datetime | None
    empty_since: datetime | None
    step: str
    step_at: datetime | None
    wake_at: datetime | None

    shoe: Shoe
    contributions: list[tuple[int, str]]
    new_shoe_wanted: bool
    position: int
    drawn: int
    turned: int
    holder: int | None
    shoe_moved: bool

    squeezers: dict[Side, int]
    squeezing: bool
    lifted: bool

    @property
    def shoe_id(self) -> int:
        return self.shoe.pk

    @property
    def tournament_id(self) -> int | None:
        return self.tournament.pk if self.tournament else None

    @property
    def shown_hand(self) -> int:
        return self.hand + self.withdrawn


class StackState(Struct, Holding):
    """The fields of `Stack`, where each is explained."""

    pk: int
    guest: Guest
    guest_id: int
    is_house: bool

    chips: int
    bets: dict[str, int]
    owed: int
    net: int
    seat: int | None
    squeezes: bool
    newcomer_hands: int

    ready: bool
    acted: bool
    passed: bool
    bet_version: int
    idle_hands: int
    sitting_out: bool
    leaving: bool
    away_since: datetime | None
    expected: bool
    idle_since: datetime
    stands_at: datetime | None

    played_ms: int
    playing_since: datetime | None

    @property
    def place(self) -> int:
        """The seat of a guest who is known to have one."""
        if self.seat is None:
            raise RuntimeError("That guest has no seat.")
        return self.seat


@dataclass(eq=False)
class TableState:
    row: Table
    round: RoundState
    seats: dict[int, StackState]
    """In order. It is replaced when a guest sits or stands, so it may be walked meanwhile."""
    stacks: dict[int, StackState]
    """By their own number: those in the seats, and any other that has been changed just now."""
    hands: tuple[Played, ...]
    """The settled hands of the present shoe."""

    clock: Clock
    chance: Random
    waits: bool
    """Whether a step may wait for a row that another transaction has locked."""
    now: datetime
    read_at: datetime

    # What the decisions so far have led to.
    news: list[Event | Said] = field(default_factory=list)
    records: list[Any] = field(default_factory=list)
    """New rows of history, which the store has yet to insert."""
    reseated: set[int] = field(default_factory=set)
    """Guests who are owed a snapshot."""
    dismissed: set[int] = field(default_factory=set)
    """Guests whose sockets must reconnect."""
    snapshots_for_all: bool = False

    stored: Any = None
    """The store's own note of how all this stood when it was last written."""
    written_early: bool = False
    """Some changes are in the database already, and have yet to be counted as a revision."""
    _dealt: tuple[object, int, Hand] | None = None

    @property
    def terms(self) -> Terms:
        return self.round.terms

    @property
    def next_terms(self) -> Terms:
        return replace(self.row.terms, tournament=self.round.tournament_id)

    @property
    def secret_hand(self) -> Hand:
        """The hand being dealt, whole. Only `show` may pass any of it on."""
        order, position = self.round.shoe.order, self.round.position
        if self._dealt is None or self._dealt[:2] != (order, position):
            self._dealt = order, position, order.hand_at(position)
        return self._dealt[2]

    @property
    def turning_order(self) -> tuple[tuple[Side, int], ...]:
        """The side and index of each card on the felt, in the order in which they are turned."""
        drawn = self.round.drawn
        return self.secret_hand.turning_order[:drawn] if drawn else ()

    @property
    def untouched(self) -> bool:
        """Bets are open and no countdown has begun, so the hand can still be changed or dropped."""
        return self.round.phase == Phase.BETTING and self.round.closes_at is None

    @property
    def in_tournament(self) -> bool:
        """Whether the hands now being played count towards one."""
        round_ = self.round
        return bool(round_.hands_left) and round_.terms.tournament == round_.tournament_id

    @property
    def secret_bets(self) -> bool:
        """Bets are open, and nobody may learn another's until they close."""
        round_ = self.round
        return (
            round_.tournament is not None
            and round_.phase == Phase.BETTING
            and self.in_tournament
            and (round_.hands_left or 0) <= round_.tournament.secret_hands
        )

    @property
    def in_final(self) -> bool:
        """Whether this is a final table, with hands left."""
        event = self.round.tournament
        return event is not None and event.is_final and bool(self.round.hands_left)

    @property
    def rehearsing(self) -> bool:
        """Its house guests stand in for a night's people, so they stay for the whole of it."""
        return self.row.night is not None and self.row.night.rehearsal

    def seated(self) -> Iterator[tuple[int, StackState]]:
        """The occupied seats in order. Guests may stand up while this is walked."""
        return ((seat, stack) for seat, stack in self.seats.items() if stack.seat == seat)

    def stack_of(self, guest_id: int | None) -> StackState | None:
        """The guest's stack, if they are seated."""
        return next((stack for stack in self.seats.values() if stack.guest_id == guest_id), None)

    def bets_in_play(self, stack: StackState) -> bool:
        return self.round.phase in BETS_IN_PLAY and bool(stack.bets)

    def after(self, seconds: float) -> datetime:
        """The end of a pause that lasts so long at pace 1."""
        # The table's time stands still while it is paused, and `resume` makes up the difference.
        return (self.round.paused_at or self.now) + timedelta(seconds=seconds * self.terms.pace)

    def schedule(self, step: Step, seconds: float) -> None:
        self.round.step, self.round.step_at = step, self.after(seconds)

    def tell(self, event: Event) -> None:
        """The one place that numbers events."""
        self.round.version += 1
        if type(event) not in NOTHING_TO_THE_STANDINGS:
            self.round.standings_mark += 1
        self.news.append(replace(event, version=self.round.version))

    def call(self, *calls: Call) -> None:
        """What the Stickperson says in one breath."""
        self.round.calls = calls
        self.tell(Called([*calls]))
