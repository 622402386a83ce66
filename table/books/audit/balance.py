"""One stack through time: what it held and owed as each hand and each entry came."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

from table.books.audit.entries import Kind, Posting, unmarked
from table.models import Entry, Stack
from table.rules.amounts import in_chips

SETTLEMENT: Final = {Kind.WIN, Kind.LOSS, Kind.COMMISSION}
SCORED: Final = {Kind.FORFEIT, Kind.REVERSAL}
EMPTYING: Final = {Kind.CARRIED_OUT, Kind.HANDED_IN}


@dataclass(slots=True)
class _Played:
    """The stack's wagers on one hand."""

    pk: int
    number: int
    shoe: int
    held: set[int] = field(default_factory=set)
    marked: int = 0


class Balance:
    def __init__(self, stack: Stack) -> None:
        self.chips = self.owed = self.net = 0
        self._owed_from: int | None = None
        self._held_since_last_hand = {0}
        self._astray = False
        hands: dict[int, _Played] = {}
        wagers = stack.wagers.order_by("hand_id").values_list(
            *("hand", "hand__number", "hand__shoe", "hand__terms__commission_boxes"),
            *("held_before", "stake", "returned", "commission"),
        )
        for pk, number, shoe, boxed, held, stake, returned, commission in wagers.iterator():
            hand = hands.setdefault(pk, _Played(pk, number, shoe))
            hand.held.add(held)
            hand.marked += commission if boxed else 0
            self.net += returned - stake
        self._to_come = deque(hands.values())

    def post(self, entry: Posting) -> Iterator[str]:
        settles = entry.hand if entry.kind in SETTLEMENT else None
        while settles and self._to_come and self._to_come[0].pk <= settles:
            hand = self._to_come.popleft()
            if hand.pk == settles:
                self._held_since_last_hand = {self.chips - self.owed}
            yield from self._play(hand)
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
        while self._to_come:
            yield from self._play(self._to_come.popleft())
        yield from self._box_faults(shoe)

    def _play(self, hand: _Played) -> Iterator[str]:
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
