"""Frames on the wire: reading what a client sends, and writing its answers."""

import json
from contextlib import suppress
from enum import IntEnum
from typing import Annotated, Any, Final, Literal, TypeAlias

import msgspec

from table.live.limits import DEEPEST_NESTING, LONGEST_COMMAND
from table.play import commands
from table.play.locked import Message
from table.play.refusals import BadMessage, Refusal
from table.rules.hand import Side


class Close(IntEnum):
    GUEST_CHANGED = 4401
    BANNED = 4403
    UNKNOWN_TABLE = 4404
    TOO_MANY_SOCKETS = 4409
    TABLE_CLOSED = 4410
    TOO_MANY_WATCHERS = 4413
    TOO_FAST = 4429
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


class _Id(msgspec.Struct):
    id: str


_ids: Final = msgspec.json.Decoder(_Id)
_frames: Final[msgspec.json.Decoder[Wish | Bend]] = msgspec.json.Decoder(Wish | Bend)
_lenient: Final = json.JSONDecoder(parse_int=float)


def decode(frame: str | None) -> tuple[str, Wish | Bend]:
    """A frame's id and what it asks. `frame` is None for a binary frame."""
    if frame is None:
        raise Unreadable(None, "a frame must be text")
    if len(frame) > LONGEST_COMMAND:
        raise Unreadable(_skim_id(frame), f"a frame may have at most {LONGEST_COMMAND} characters")
    if frame.count("{") + frame.count("[") <= DEEPEST_NESTING:
        with suppress(msgspec.DecodeError, UnicodeError):
            return _ids.decode(frame).id, _frames.decode(frame)
    return _decode_with_care(frame)


def _skim_id(frame: str) -> str | None:
    """Its sender awaits an answer. The other fields are passed over, and nothing is built."""
    try:
        id_ = _ids.decode(frame).id
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None
    return id_ if len(id_) <= LONGEST_COMMAND else None


def _decode_with_care(frame: str) -> tuple[str, Wish | Bend]:
    too_deep = f"it may be nested at most {DEEPEST_NESTING} deep"
    try:
        # By the lenient parser: whoever sends half an emoji or a NaN still awaits an answer.
        loose = _lenient.decode(frame)
    except ValueError:
        loose = None
    except RecursionError:
        raise Unreadable(None, too_deep) from None
    id_ = _id_of(loose)
    if _is_too_deep(loose):
        raise Unreadable(id_, too_deep)
    try:
        wish = _frames.decode(frame)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(id_, str(error)) from None
    if id_ is None and not isinstance(wish, Bend):
        raise Unreadable(None, "a command needs a string as its `id`")
    return id_ or "", wish


def _id_of(loose: Any) -> str | None:
    try:
        id_: str = loose["id"]
        str.encode(id_)  # The answer must be able to carry it.
    except (ValueError, TypeError, KeyError):
        return None
    return id_


def _is_too_deep(loose: Any) -> bool:
    level = [loose]
    for _ in range(DEEPEST_NESTING):
        boxes = [one.values() if isinstance(one, dict) else one for one in level if _is_box(one)]
        level = [inner for box in boxes for inner in box]
    return any(map(_is_box, level))


def _is_box(value: object) -> bool:
    return isinstance(value, dict | list)


def answer(id_: str | None, refusal: Refusal | None) -> Message:
    if refusal is None:
        return {"type": "ok", "id": id_}
    return {"type": "error", "id": id_, "code": refusal.code, "message": refusal.sentence()}


def encoded(message: Message) -> str:
    return msgspec.json.encode(message).decode()
