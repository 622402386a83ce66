"""Frames on the wire: reading what a client sends, and writing its answers."""

import json
from enum import IntEnum
from typing import Annotated, Final, Literal, TypeAlias

import msgspec

from table.play import commands
from table.play.locked import Message
from table.play.refusals import BadMessage, Refusal
from table.rules.hand import Side

LONGEST_FRAME: Final = 16_384


class Close(IntEnum):
    GUEST_CHANGED = 4401
    BANNED = 4403
    UNKNOWN_TABLE = 4404
    TABLE_CLOSED = 4410
    UNAVAILABLE = 4503


class Sync(msgspec.Struct, frozen=True, tag="sync"):
    pass


class Bend(msgspec.Struct, frozen=True, tag="bend"):
    """The motion of a squeeze. It is passed on, and neither stored nor answered."""

    hand: int
    side: Side
    index: int
    edge: Literal["left", "right", "top", "bottom"]
    amount: Annotated[float, msgspec.Meta(ge=0, le=1)]


Wish: TypeAlias = (
    commands.Sit
    | commands.Leave
    | commands.SitOut
    | commands.FreshStack
    | commands.Bet
    | commands.Ready
    | commands.PassShoe
    | commands.Draw
    | commands.Lift
    | commands.Turn
    | commands.Squeezes
    | commands.Company
    | commands.Contribute
    | commands.Cut
    | commands.Queue
    | commands.Claim
    | commands.Chat
    | commands.React
    | Sync
)


class Unreadable(BadMessage):
    def __init__(self, id_: str | None, cause: str) -> None:
        super().__init__(cause=cause[:120])
        self.id = id_


_frames: Final[msgspec.json.Decoder[Wish | Bend]] = msgspec.json.Decoder(Wish | Bend)


def decode(frame: str | None) -> tuple[str, Wish | Bend]:
    """A frame's id and what it asks. `frame` is None for a binary frame."""
    if frame is None:
        raise Unreadable(None, "a frame must be text")
    id_ = _id_of(frame)
    if len(frame) > LONGEST_FRAME:
        raise Unreadable(id_, f"a frame may have at most {LONGEST_FRAME} characters")
    try:
        wish = _frames.decode(frame)
    except msgspec.DecodeError as error:
        raise Unreadable(id_, str(error)) from None
    except RecursionError:
        raise Unreadable(id_, "it is nested too deeply") from None
    if id_ is None and not isinstance(wish, Bend):
        raise Unreadable(None, "a command needs a string as its `id`")
    return id_ or "", wish


def _id_of(frame: str) -> str | None:
    """Read by the lenient parser: whoever sends half an emoji or a NaN still awaits an answer."""
    try:
        id_: str = json.loads(frame, parse_int=float)["id"]
        return id_ if len(str.encode(id_)) <= LONGEST_FRAME else None
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def answer(id_: str | None, refusal: Refusal | None) -> Message:
    if refusal is None:
        return {"type": "ok", "id": id_}
    return {"type": "error", "id": id_, "code": refusal.code, "message": refusal.sentence()}


def encode(*messages: Message) -> str:
    return msgspec.json.encode(messages).decode()


def join(*arrays: str) -> str:
    """One JSON array from several, so that events are encoded once however many sockets hear."""
    return f"[{','.join(array[1:-1] for array in arrays if array != '[]')}]"
