"""All that a socket can be sent: an event, or one of these, which have no place in that order."""

from typing import Annotated, Final, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from table.models import Phase
from table.play.public import parts
from table.play.public.calls import Call
from table.play.public.events import Event
from table.play.public.standings import NightOverview, Standings
from table.play.public.values import Edge, Time
from table.rules.hand import Side

_UPRIGHT: Final = ("left", "right")


class SharedSnapshot(parts.Clocks, frozen=True, tag="snapshot"):
    """The part of a snapshot that is the same for every socket, and so is encoded once."""

    version: int
    """Of the last event that it includes."""
    now: Time
    table: parts.Settings
    hand: int
    """Its number, from 1."""
    phase: Phase
    """A table is `waiting` when its tournament hands are played."""
    shoe: parts.Shoe
    seal: parts.Seal | None
    """Null until the cut."""
    tournament: parts.Tournament | None
    queue: list[parts.Waiter]
    """In order."""
    announcement: parts.Announcement | None
    """The latest."""
    supply: parts.Supply
    seats: list[parts.Seat]
    calls: list[Call]
    """The Stickperson's last words."""
    squeeze: parts.HeldCard | None
    roads: parts.Roads
    watchers: int
    chat: list[parts.ChatLine]
    """The last 30 lines."""
    cards: parts.Cards | UnsetType = UNSET
    """While dealing and paying."""
    dealt: parts.Dealt | UnsetType = UNSET
    """While dealing and paying."""
    result: parts.Result | UnsetType = UNSET
    """While paying."""


class Snapshot(SharedSnapshot, frozen=True, kw_only=True, tag="snapshot"):
    """The whole table at one version."""

    build: str
    """A hash of the pages and assets."""
    you: parts.You | parts.Nameless


class Heartbeat(Struct, frozen=True, tag="heartbeat"):
    """Sent about every 5 seconds, and sooner when `watchers` changes."""

    latest: int
    """The table's version."""
    now: Time
    watchers: int


class Said(parts.ChatLine, frozen=True, tag="chat"):
    """A guest speaks or reacts. Neither `name` nor `text` is escaped."""


class Bend(Struct, frozen=True, tag="bend"):
    """The motion of a squeeze. It is passed on, and neither stored nor answered."""

    hand: int
    side: Side
    index: int
    edge: Edge
    amount: Annotated[float, Meta(ge=0, le=1)]
    corner: Edge | UnsetType = UNSET
    """A second edge, at right angles to `edge`: the card is peeled from where they meet."""

    def __post_init__(self) -> None:
        if self.corner is not UNSET and (self.corner in _UPRIGHT) == (self.edge in _UPRIGHT):
            raise ValueError("`corner` must be an edge at right angles to `edge`")


class Ok(Struct, frozen=True, tag="ok"):
    """The command with this `id` was carried out."""

    id: str | None


class Error(Struct, frozen=True, tag="error"):
    """The command with this `id` was refused."""

    id: str | None
    """Null if it could not be read."""
    code: str
    """See Refusals, in docs/protocol.md."""
    message: str
    """A sentence for the guest, in the socket's language."""


Message: TypeAlias = (
    Event | Snapshot | Heartbeat | Said | Bend | Standings | NightOverview | Ok | Error
)
