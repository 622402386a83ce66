"""Frames on the wire: reading what a client sends, and writing its answers."""

import json
from contextlib import suppress
from enum import IntEnum
from typing import Annotated, Any, Final, TypeAlias

import msgspec

from table.live.wire.limits import DEEPEST_NESTING, LONGEST_COMMAND, STANDINGS_A_PAGE
from table.play.commands import AnyCommand
from table.play.public.messages import Bend, Error, Ok
from table.play.refusals import BadMessage, Refusal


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


class FollowStandings(msgspec.Struct, frozen=True, tag="standings"):
    """Be sent a page of the standings, and again whenever it changes. It replaces the last."""

    on: bool = True
    rows: Annotated[int, msgspec.Meta(ge=0, le=STANDINGS_A_PAGE)] = 10
    skip: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)] = 0
    """How many to leave out from the top."""


Incoming: TypeAlias = AnyCommand | Sync | FollowStandings | Bend


class Unreadable(BadMessage):
    def __init__(self, id_: str | None, cause: str) -> None:
        super().__init__(cause=cause[:120])
        self.id = id_


class _Id(msgspec.Struct):
    id: str


_ids: Final = msgspec.json.Decoder(_Id)
_frames: Final[msgspec.json.Decoder[Incoming]] = msgspec.json.Decoder(Incoming)
_lenient: Final = json.JSONDecoder(parse_int=float)


def decode(frame: str | None) -> tuple[str, Incoming]:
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


def _decode_with_care(frame: str) -> tuple[str, Incoming]:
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
        incoming = _frames.decode(frame)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(id_, str(error)) from None
    if id_ is None and not isinstance(incoming, Bend):
        raise Unreadable(None, "a command needs a string as its `id`")
    return id_ or "", incoming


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


def answer(id_: str | None, refusal: Refusal | None) -> Ok | Error:
    return Error(id_, refusal.code, refusal.sentence()) if refusal else Ok(id_)


def encoded(message: msgspec.Struct) -> str:
    return msgspec.json.encode(message).decode()
