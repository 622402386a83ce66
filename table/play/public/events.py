"""What happens at a table. Every socket hears the same events, each `version` the last plus one.

An event is made without its `version`, which `TableState.tell` gives it.
"""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from table.models import Phase
from table.play.public import parts
from table.play.public.calls import Call
from table.rules.cards import Card
from table.rules.hand import Side


class _Event(Struct, frozen=True, kw_only=True):
    version: int = 0


class SeatChanged(_Event, frozen=True, tag="seat"):
    seat: int
    guest: parts.Seat | None
    reason: parts.Reason | UnsetType = UNSET


class BetsChanged(_Event, frozen=True, tag="bets"):
    seat: int
    bets: dict[str, int]
    stack: int
    ready: bool
    closes_at: int | None


class BetsOpened(_Event, frozen=True, tag="betting"):
    hand: int
    supply: parts.Supply


class BetsClosed(_Event, frozen=True, tag="closed"):
    hand: int
    draw_by: int | None


class CardsWanted(_Event, frozen=True, tag="drawing"):
    hand: int
    draw_by: int | None


class CardsDealt(_Event, frozen=True, tag="dealt"):
    hand: int
    dealt: parts.Dealt
    supply: parts.Supply


class CardHeld(parts.HeldCard, frozen=True, tag="squeeze"):
    hand: int
    version: int = 0


class CardTurned(_Event, frozen=True, tag="card"):
    hand: int
    side: Side
    card: Card


class HandSettled(parts.Result, frozen=True, tag="result"):
    marks: parts.Roads
    version: int = 0


class HandVoided(_Event, frozen=True, tag="void"):
    hand: int


class ShoeChanged(parts.Shoe, frozen=True, tag="shoe"):
    version: int = 0


class Shuffling(_Event, frozen=True, tag="shuffling"):
    phase: Phase
    supply: parts.Supply
    seal: parts.Seal | None
    cut_by: int | None


class ClocksChanged(parts.Clocks, frozen=True, tag="clocks"):
    version: int = 0


class BoxesCollected(_Event, frozen=True, tag="commission"):
    boxes: list[parts.Box]


class ChipsAdjusted(_Event, frozen=True, tag="adjusted"):
    seat: int
    kind: Literal["gift", "reversal"]
    amount: int
    hand: int | UnsetType = UNSET


class ChipsForfeited(_Event, frozen=True, tag="forfeit"):
    seat: int
    amount: int


class TournamentChanged(_Event, frozen=True, tag="tournament"):
    tournament: parts.Tournament | None


class QueueChanged(_Event, frozen=True, tag="queue"):
    queue: list[parts.Waiter]


class TableWaiting(_Event, frozen=True, tag="waiting"):
    supply: parts.Supply


class Announced(parts.Announcement, frozen=True, tag="announcement"):
    version: int = 0


class Called(_Event, frozen=True, tag="call"):
    calls: tuple[Call, ...]


class SettingsChanged(_Event, frozen=True, tag="table"):
    table: parts.Settings


class TableClosed(_Event, frozen=True, tag="table_closed"):
    pass


Event: TypeAlias = (
    SeatChanged
    | BetsChanged
    | BetsOpened
    | BetsClosed
    | CardsWanted
    | CardsDealt
    | CardHeld
    | CardTurned
    | HandSettled
    | HandVoided
    | ShoeChanged
    | Shuffling
    | ClocksChanged
    | BoxesCollected
    | ChipsAdjusted
    | ChipsForfeited
    | TournamentChanged
    | QueueChanged
    | TableWaiting
    | Announced
    | Called
    | SettingsChanged
    | TableClosed
)
