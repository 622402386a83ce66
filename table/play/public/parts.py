"""The pieces that events and snapshots are made of.

The docstrings of this package's types, and of their fields, are written for a client's author:
`make protocol` copies them into the JSON Schema and the browser's types.
"""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from table.models import Felt, Squeeze
from table.play.public.values import Amount, Bets, Card, Looks, Portrait, Tag, Time
from table.rules.bets import Game
from table.rules.hand import Side, Winner
from table.rules.roads import BigMark, Colour, DerivedMark

Reason: TypeAlias = Literal["left", "moved", "idle", "away", "closed", "host", "elsewhere"]
Stage: TypeAlias = Literal["qualifying", "final"]


class PayLine(Struct, frozen=True):
    """One way for a bet to be paid."""

    when: str
    pays: float
    """To 1. A push is 0."""


class Offer(Struct, frozen=True):
    """A bet that the table takes."""

    bet: str
    """Its key in `bets`: a side, `tie`, `player_pair`, `banker_pair` or a side bet."""
    name: str
    """The key, or one such as `banker_ez` where the game changes the bet."""
    pays: float
    """The usual win, to 1."""
    lines: list[PayLine]
    """The first that holds is paid."""
    commission_percent: int
    minimum: Amount
    maximum: Amount


class NightName(Struct, frozen=True):
    slug: str
    name: str
    hosts: list[Tag] | UnsetType = UNSET
    """Only at a guest's night."""
    felt: Felt | UnsetType = UNSET
    """Green if it is left out."""
    logo: str | UnsetType = UNSET
    """The path of a picture."""


class Settings(Struct, frozen=True):
    """What a table offers, and on what terms."""

    slug: str
    name: str
    rehearsal: bool
    """It deals from cards that the host chose."""
    company_allowed: bool
    """House guests may be seated."""
    fresh_stacks: bool
    locked: bool
    """Only those who have sat here may sit."""
    closing: bool
    """The host has closed it, and any hand in play is the last."""
    night: NightName | None
    game: Game
    commission_boxes: bool
    stack: Amount
    """What a guest starts with."""
    minimum: Amount
    maximum: Amount
    betting_seconds: int
    pace: float
    """What the crew's pauses, and a guest's time to act, are multiplied by."""
    squeeze: Squeeze
    bets: list[Offer]
    even_stakes: bool | UnsetType = UNSET
    """A Banker bet must be an even number of chips."""


class Tournament(Struct, frozen=True):
    hands: int
    hands_left: int | None
    """It counts the present hand until that is settled."""
    secret_hands: int | UnsetType = UNSET
    """Bets are secret while `hands_left` is no more than this."""
    round: Stage | UnsetType = UNSET
    """The one that this table plays, if there is a final."""
    final_table: str | UnsetType = UNSET
    """Its slug, once the final has begun."""


class Announcement(Struct, frozen=True):
    """The host's words. They are not escaped."""

    text: str
    at: Time


class Clocks(Struct, frozen=True):
    """Each deadline is null unless it is running."""

    paused: bool
    closes_at: Time | None
    """When bets close."""
    draw_by: Time | None
    """When the holder is dealt for."""
    cut_by: Time | None
    """When the holder is cut for."""


class Seat(Struct, frozen=True, kw_only=True):
    """An occupied seat."""

    seat: int
    name: str
    looks: Looks | UnsetType = UNSET
    portrait: Portrait | UnsetType = UNSET
    tag: Tag
    house: str | None
    """A house guest's style of play, or null for a person."""
    stack: Amount
    owed: Amount
    """The part of `stack` that is in the commission box, and cannot be staked."""
    bets: Bets
    ready: bool
    away: bool
    """They have no socket open."""
    expected: bool
    """They are away, but still waited for."""
    stands_at: Time | None
    """When a warned idler is stood up."""
    sitting_out: bool
    leaving: bool
    """They stand up once their bets in play are settled."""
    squeezes: bool
    """They want to be handed cards."""
    secret: bool | UnsetType = UNSET
    """They have bet in secret. Only their own snapshot has the true `bets` and `stack`."""


class Waiter(Struct, frozen=True):
    """A guest in the queue for a seat."""

    tag: Tag
    name: str


class ChatLine(Struct, frozen=True, kw_only=True):
    """A guest's words or reaction. Neither `name` nor `text` is escaped."""

    tag: Tag
    name: str
    looks: Looks | UnsetType = UNSET
    portrait: Portrait | UnsetType = UNSET
    seat: int | None
    text: str
    reaction: str | None
    at: Time


class Box(Struct, frozen=True):
    """What a seat owed in commission."""

    seat: int
    amount: Amount


class Shoe(Struct, frozen=True):
    number: int
    seat: int | None
    """Its holder's."""
    commitment: str
    """To its seed: see docs/fairness.md."""


class Seal(Struct, frozen=True):
    """What went into a shoe's order, besides its seed."""

    cut: int | None
    """The position."""
    cut_by: int | None
    """The seat that cut, or null if no guest did."""
    contributions: int
    digest: str
    """Of the contributions."""


class Burn(Struct, frozen=True):
    """The shoe's first card, and how many were burned after it."""

    card: Card
    count: int


class Supply(Struct, frozen=True):
    """What can be seen of the shoe from outside it."""

    cards_left: int
    cut_card: bool
    """It is out."""
    last_hand: bool
    burn: Burn | None
    """Shown until the shoe's first deal."""


class Dealt(Struct, frozen=True):
    """How many cards lie on each side, face up or down."""

    player: int
    banker: int


class Cards(Struct, frozen=True):
    """Each side's face-up cards."""

    player: list[Card]
    banker: list[Card]


class HeldCard(Struct, frozen=True):
    """The card that a guest has been given to squeeze."""

    side: Side
    index: int
    """Its place among that side's cards, from 0."""
    tag: Tag
    until: Time | None
    """When it is turned for them. Null in a pause."""
    face: Card | None
    """Null until it is lifted."""


class Played(Struct, frozen=True):
    """A settled hand."""

    hand: int
    player: tuple[Card, ...]
    banker: tuple[Card, ...]
    winner: Winner
    pairs: tuple[Side, ...]


class Payout(Struct, frozen=True):
    """How one bet was settled."""

    seat: int
    tag: Tag
    bet: str
    stake: Amount
    returned: Amount
    """The stake and the win, to add to the stack. It is after `commission`, unless that is `owed`.
    """
    owed: Amount
    """The commission, if it goes into a box: add it to the seat's `owed`."""
    commission: Amount
    dealer: Literal["low", "high"]
    """Which Base Dealer collects or pays it."""


class Result(Played, frozen=True):
    """A settled hand, and what it paid."""

    player_total: int
    banker_total: int
    winning_bets: list[str]
    payouts: list[Payout]


class Bead(Played, frozen=True):
    """A hand's mark on the bead plate."""

    col: int
    row: int


class Roads(Struct, frozen=True):
    """Each road is a list of marks, oldest first."""

    bead: list[Bead]
    big: list[BigMark]
    big_eye: list[DerivedMark]
    small: list[DerivedMark]
    cockroach: list[DerivedMark]
    ask: dict[Side, dict[str, Colour | None]]
    """The colour that each side's win would add to `big_eye`, `small` and `cockroach`."""
    counts: dict[str, int]
    """Of `player`, `banker`, `tie`, `player_pair`, `banker_pair` and `natural`."""


class OwnWager(Struct, frozen=True):
    bet: str
    stake: Amount
    returned: Amount
    """After any `commission`."""
    commission: Amount


class OwnHand(Played, frozen=True):
    """A settled hand, with this guest's bets on it."""

    reversed: bool
    """The host undid it."""
    bets: list[OwnWager]


class Nameless(Struct, frozen=True):
    """`you`, for a socket that has no guest."""

    seat: None = None


class You(Struct, frozen=True):
    """What one guest alone is told. In a night, the figures are the night's."""

    seat: int | None
    tag: Tag
    name: str
    stack: Amount | None
    """Null before first sitting."""
    has_sat: bool
    """At this table, or anywhere in a guest's night, so a lock lets you in."""
    last_played: OwnHand | None
    """The latest settled hand that you bet on here."""
    entered: bool
    """The present tournament."""
    net: Amount
    played_ms: int
    muted: bool
    claim: str | None
    """The name of the guest whom you have asked the host to make you."""
    elsewhere: str | None
    """The slug of the night's table where you sit, if it is not this one."""
    portrait: Portrait | UnsetType = UNSET
