"""All that a socket can be sent: an event, or one of these, which have no place in that order."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from table.models import Phase
from table.play.public import parts
from table.play.public.calls import Call
from table.play.public.events import Event
from table.rules.hand import Side


class SharedSnapshot(parts.Clocks, frozen=True, tag="snapshot"):
    """The part of a snapshot that is the same for every socket, and so is encoded once."""

    version: int
    now: int
    table: parts.Settings
    hand: int
    phase: Phase
    shoe: parts.Shoe
    seal: parts.Seal | None
    tournament: parts.Tournament | None
    queue: list[parts.Waiter]
    announcement: parts.Announcement | None
    supply: parts.Supply
    seats: list[parts.Seat]
    calls: tuple[Call, ...]
    squeeze: parts.HeldCard | None
    roads: parts.Roads
    watchers: int
    chat: list[parts.ChatLine]
    cards: parts.Cards | UnsetType = UNSET
    dealt: parts.Dealt | UnsetType = UNSET
    result: parts.Result | UnsetType = UNSET


class Snapshot(SharedSnapshot, frozen=True, kw_only=True, tag="snapshot"):
    """The whole table at one version."""

    build: str
    you: parts.You | parts.Nameless


class Heartbeat(Struct, frozen=True, tag="heartbeat"):
    latest: int
    now: int
    watchers: int


class Said(parts.ChatLine, frozen=True, tag="chat"):
    pass


class Bend(Struct, frozen=True, tag="bend"):
    """The motion of a squeeze. It is passed on, and neither stored nor answered."""

    hand: int
    side: Side
    index: int
    edge: Literal["left", "right", "top", "bottom"]
    amount: Annotated[float, Meta(ge=0, le=1)]


class Ok(Struct, frozen=True, tag="ok"):
    id: str | None


class Error(Struct, frozen=True, tag="error"):
    id: str | None
    code: str
    message: str


Message: TypeAlias = Event | Snapshot | Heartbeat | Said | Bend | Ok | Error
