"""What happens at a table. Every socket hears the same events, each `version` the last plus one.

An event is made without its `version`, which `TableState.tell` gives it.
"""

from typing import Final, Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from table.models import Phase
from table.play.public import parts
from table.play.public.calls import Call
from table.play.public.values import Amount, Bets, Card, Tag, Time
from table.rules.hand import Side


class _Event(Struct, frozen=True, kw_only=True):
    version: int = 0


class SeatChanged(_Event, frozen=True, tag="seat"):
    """A seat's new entry, or null with a `reason`."""

    seat: int
    guest: parts.Seat | None
    reason: parts.Reason | UnsetType = UNSET


class BetsChanged(_Event, frozen=True, tag="bets"):
    """A bet, or a Ready. That guest is no longer sitting out."""

    seat: int
    bets: Bets
    stack: Amount
    ready: bool
    closes_at: Time | None
    secret: bool | UnsetType = UNSET
    """They have bet, but `bets` is empty and `stack` is as before, until bets close."""


class BetsOpened(_Event, frozen=True, tag="betting"):
    """A hand opens, with no cards, countdown or Ready."""

    hand: int
    supply: parts.Supply


class BetsClosed(_Event, frozen=True, tag="closed"):
    """Betting is over."""

    hand: int
    draw_by: Time | None
    """Null if the shoe has yet to be cut."""


class CardsWanted(_Event, frozen=True, tag="drawing"):
    """A shoe that was not cut when bets closed has been cut and burned."""

    hand: int
    draw_by: Time | None


class CardsDealt(_Event, frozen=True, tag="dealt"):
    """Cards leave the shoe face down."""

    hand: int
    dealt: parts.Dealt
    supply: parts.Supply


class CardHeld(parts.HeldCard, frozen=True, tag="squeeze"):
    """A card is offered to a guest. It is sent again when the card lifts."""

    hand: int
    version: int = 0


class CardTurned(_Event, frozen=True, tag="card"):
    """A card is face up, which ends its squeeze."""

    hand: int
    side: Side
    card: Card


class HandSettled(parts.Result, frozen=True, tag="result"):
    """A hand is settled. Every bet is cleared, and has a payout."""

    marks: parts.Roads
    """`roads`, with only each road's last mark. Put it in its cell, over any that is there."""
    version: int = 0


class HandVoided(_Event, frozen=True, tag="void"):
    """The host called the hand off. Add every stake back to its stack, and clear the felt."""

    hand: int


class ShoeChanged(parts.Shoe, frozen=True, tag="shoe"):
    """The shoe moved. A new `number` empties the roads, and the last shoe's seed is out."""

    version: int = 0


class Shuffling(_Event, frozen=True, tag="shuffling"):
    """Sent at the shuffle, the offer of the cut, the cut and the burn."""

    phase: Phase
    supply: parts.Supply
    seal: parts.Seal | None
    """Null until the cut."""
    cut_by: Time | None


class ClocksChanged(parts.Clocks, frozen=True, tag="clocks"):
    """A pause began or ended, a tournament started the countdown, or the clock was set back."""

    version: int = 0


class BoxesCollected(_Event, frozen=True, tag="commission"):
    """The commission boxes are collected."""

    boxes: list[parts.Box]


class ChipsAdjusted(_Event, frozen=True, tag="adjusted"):
    """The host moved chips."""

    seat: int
    kind: Literal["gift", "reversal"]
    amount: Amount
    """Negative if they were taken."""
    hand: int | UnsetType = UNSET
    """The one that a `reversal` undid."""


class HostActed(_Event, frozen=True, tag="hosted"):
    """Every table of a guest's night is told what could favour someone, or change who runs it."""

    act: Literal["gift", "hand_over", "co_host", "take_over"]
    tag: Tag
    """Who got the chips, the seat or the post."""
    name: str
    amount: Amount | UnsetType = UNSET
    """A `gift`'s, negative if it was taken."""


class ChipsForfeited(_Event, frozen=True, tag="forfeit"):
    """A guest staked less than the minimum on a tournament hand."""

    seat: int
    amount: Amount


class TournamentChanged(_Event, frozen=True, tag="tournament"):
    """A tournament began or ended here, or has fewer hands left."""

    tournament: parts.Tournament | None


class QueueChanged(_Event, frozen=True, tag="queue"):
    """All who wait for a seat, in order."""

    queue: list[parts.Waiter]


class TableWaiting(_Event, frozen=True, tag="waiting"):
    """This table's tournament hands are played."""

    supply: parts.Supply


class Announced(parts.Announcement, frozen=True, tag="announcement"):
    """The host's words. They are not escaped."""

    version: int = 0


class Called(_Event, frozen=True, tag="call"):
    """The Stickperson speaks."""

    calls: list[Call]


class SettingsChanged(_Event, frozen=True, tag="table"):
    """The table has new settings."""

    table: parts.Settings


class TableClosed(_Event, frozen=True, tag="table_closed"):
    """The table is closed. Close code 4410 follows."""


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
    | HostActed
    | ChipsForfeited
    | TournamentChanged
    | QueueChanged
    | TableWaiting
    | Announced
    | Called
    | SettingsChanged
    | TableClosed
)

# Any other has the standings worked out again, so a new event errs on the safe side.
NOTHING_TO_THE_STANDINGS: Final = frozenset(
    {BetsChanged, BetsClosed, CardsWanted, CardsDealt, CardHeld, CardTurned, Called}
    | {ShoeChanged, Shuffling, QueueChanged}
)
