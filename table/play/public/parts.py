"""The pieces that events and snapshots are made of.

Amounts are hundredths of a chip, times are Unix milliseconds, and a `tag` is a guest's number.
"""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from table.models import Squeeze
from table.rules.bets import Game
from table.rules.cards import Card
from table.rules.hand import Side, Winner
from table.rules.roads import BigMark, Colour, DerivedMark

Reason: TypeAlias = Literal["left", "moved", "idle", "away", "closed", "host", "elsewhere"]


class PayLine(Struct, frozen=True):
    when: str
    pays: float


class Offer(Struct, frozen=True):
    """A bet that the table takes."""

    bet: str
    name: str
    pays: float
    lines: list[PayLine]
    commission_percent: int
    minimum: int
    maximum: int


class NightName(Struct, frozen=True):
    slug: str
    name: str


class Settings(Struct, frozen=True):
    slug: str
    name: str
    rehearsal: bool
    company_allowed: bool
    fresh_stacks: bool
    locked: bool
    closing: bool
    night: NightName | None
    game: Game
    commission_boxes: bool
    stack: int
    minimum: int
    maximum: int
    betting_seconds: int
    pace: float
    squeeze: Squeeze
    bets: list[Offer]


class Tournament(Struct, frozen=True):
    hands: int
    hands_left: int | None


class Announcement(Struct, frozen=True):
    text: str
    at: int


class Clocks(Struct, frozen=True):
    paused: bool
    closes_at: int | None
    draw_by: int | None
    cut_by: int | None


class Seat(Struct, frozen=True, kw_only=True):
    seat: int
    name: str
    looks: str | UnsetType = UNSET
    tag: int
    house: str | None
    stack: int
    owed: int
    bets: dict[str, int]
    ready: bool
    away: bool
    expected: bool
    stands_at: int | None
    sitting_out: bool
    leaving: bool
    squeezes: bool


class Waiter(Struct, frozen=True):
    tag: int
    name: str


class ChatLine(Struct, frozen=True, kw_only=True):
    tag: int
    name: str
    looks: str | UnsetType = UNSET
    seat: int | None
    text: str
    reaction: str | None
    at: int


class Box(Struct, frozen=True):
    seat: int
    amount: int


class Shoe(Struct, frozen=True):
    number: int
    seat: int | None
    commitment: str


class Seal(Struct, frozen=True):
    """What went into a shoe's order, besides its seed."""

    cut: int | None
    cut_by: int | None
    contributions: int
    digest: str


class Burn(Struct, frozen=True):
    card: Card
    count: int


class Supply(Struct, frozen=True):
    """What can be seen of the shoe from outside it."""

    cards_left: int
    cut_card: bool
    last_hand: bool
    burn: Burn | None


class Dealt(Struct, frozen=True):
    """How many cards lie on each side, face up or down."""

    player: int
    banker: int


class Cards(Struct, frozen=True):
    player: list[Card]
    banker: list[Card]


class HeldCard(Struct, frozen=True):
    """The card that a guest has been given to squeeze."""

    side: Side
    index: int
    tag: int
    until: int | None
    face: Card | None


class Played(Struct, frozen=True):
    """A settled hand."""

    hand: int
    player: tuple[Card, ...]
    banker: tuple[Card, ...]
    winner: Winner
    pairs: tuple[Side, ...]


class Payout(Struct, frozen=True):
    seat: int
    tag: int
    bet: str
    stake: int
    returned: int
    owed: int
    commission: int
    dealer: Literal["low", "high"]


class Result(Played, frozen=True):
    player_total: int
    banker_total: int
    winning_bets: list[str]
    payouts: list[Payout]


class Bead(Played, frozen=True):
    col: int
    row: int


class Roads(Struct, frozen=True):
    bead: list[Bead]
    big: list[BigMark]
    big_eye: list[DerivedMark]
    small: list[DerivedMark]
    cockroach: list[DerivedMark]
    ask: dict[Side, dict[str, Colour | None]]
    counts: dict[str, int]


class OwnWager(Struct, frozen=True):
    bet: str
    stake: int
    returned: int
    commission: int


class OwnHand(Played, frozen=True):
    reversed: bool
    bets: list[OwnWager]


class Nameless(Struct, frozen=True):
    """`you`, for a socket that has no guest."""

    seat: None = None


class You(Struct, frozen=True):
    """What one guest alone is told."""

    seat: int | None
    tag: int
    name: str
    stack: int | None
    has_sat: bool
    last_played: OwnHand | None
    entered: bool
    net: int
    played_ms: int
    muted: bool
    claim: str | None
    elsewhere: str | None
