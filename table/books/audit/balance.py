"""One stack through time: what it held and owed as each hand and each entry came."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, Final

from django.db.models import BooleanField, ExpressionWrapper, Q

from table.books.audit.entries import Kind, Posting, unmarked
from table.models import Entry, Stack
from table.rules.amounts import in_chips

SETTLEMENT: Final = {Kind.WIN, Kind.LOSS, Kind.COMMISSION}
SCORED: Final = {Kind.FORFEIT, Kind.REVERSAL}
EMPTYING: Final = {Kind.CARRIED_OUT, Kind.HANDED_IN}
_BOXED: Final = ExpressionWrapper(Q(hand__terms__commission_boxes=True), BooleanField())
PLAYED: Final = (
    *("hand", "hand__number", "hand__shoe", _BOXED),
    *("held_before", "stake", "returned", "commission"),
)


@dataclass(slots=True)
class _Played:
    """The stack's wagers on one hand."""

    pk: int
    number: int
    shoe: int
    held: set[int] = field(default_factory=set)
    marked: int = 0
    net: int = 0


def _by_hand(wagers: Iterable[tuple[Any, ...]]) -> Iterator[_Played]:
    for place, placed in groupby(wagers, itemgetter(0, 1, 2)):
        hand = _Played(*place)
        for _, _, _, boxed, held, stake, returned, commission in placed:
            hand.held.add(held)
            hand.marked += commission if boxed else 0
            hand.net += returned - stake
        yield hand


class Balance:
    def __init__(self, stack: Stack, wagers: Iterable[tuple[Any, ...]] | None = None) -> None:
        """`wagers` has the columns `PLAYED` of the stack's wagers, in the order of their hands."""
        if wagers is None:
            wagers = stack.wagers.order_by("hand_id").values_list(*PLAYED)
        self.chips = self.owed = self.net = 0
        self._owed_from: int | None = None
        self._held_since_last_hand = {0}
        self._astray = False
        self._to_come = _by_hand(wagers)
        self._next = next(self._to_come, None)

    def post(self, entry: Posting) -> Iterator[str]:
        settles = entry.hand if entry.kind in SETTLEMENT else None
        while settles and self._next and self._next.pk <= settles:
            if self._next.pk == settles:
                self._held_since_last_hand = {self.chips - self.owed}
            yield from self._play(self._next)
        if entry.kind == Kind.TOURNAMENT_STACK and self.chips:
            yield f"it took {in_chips(self.chips)} of its own into a tournament"
        self.chips += entry.gain
        self.net += entry.gain if entry.kind in SCORED else 0
        if entry.kind == Kind.REVERSAL:
            struck = unmarked(Entry.objects.get(pk=entry.pk))
            self.owed -= struck
            self.net += struck
        if entry.kind == Kind.COMMISSION_BOX:
            if entry.amount != self.owed:
                box = f"a commission box that held {in_chips(self.owed)}"
                yield f"entry {entry.pk} collects {in_chips(entry.amount)} from {box}"
            self.owed -= entry.amount
        if entry.kind in EMPTYING and self.chips:
            yield f"entry {entry.pk} should empty it, but leaves {in_chips(self.chips)}"
        if settles:
            self._held_since_last_hand.clear()
        self._held_since_last_hand.add(self.chips - self.owed)

    def close(self, shoe: int) -> Iterator[str]:
        """After the last entry. `shoe` is the one that the table is on."""
        while self._next:
            yield from self._play(self._next)
        yield from self._box_faults(shoe)

    def _play(self, hand: _Played) -> Iterator[str]:
        self._next = next(self._to_come, None)
        self.net += hand.net
        # A push writes no entry, so it may lie anywhere among those since the last hand that did.
        agrees = len(hand.held) == 1 and hand.held <= self._held_since_last_hand
        if not (agrees or self._astray):
            self._astray = True  # One wrong entry would otherwise fault every later hand.
            held = " and ".join(map(in_chips, sorted(hand.held)))
            yield f"hand {hand.number} says that it held {held}, and the ledger does not"
        yield from self._box_faults(hand.shoe)
        if hand.marked:
            self.owed += hand.marked
            self._owed_from = hand.shoe

    def _box_faults(self, shoe: int) -> Iterator[str]:
        if self.owed > 0 and self._owed_from not in (None, shoe):
            self._owed_from = None
            yield "its commission box was not collected at the end of a shoe"
