"""The order in which one browser gave its commands, whichever of its sockets brought them."""

from typing import Annotated

import msgspec

from table.models import Presence
from table.play.refusals import Overtaken
from table.play.state import TableState


class Stamp(msgspec.Struct, frozen=True):
    sender: Annotated[str, msgspec.Meta(pattern=r"\A[0-9A-Za-z_-]{1,36}\Z")]
    serial: Annotated[int, msgspec.Meta(ge=0, lt=2**53)]


def refuse_if_overtaken(table: TableState, guest_id: int, stamp: Stamp) -> None:
    sender, serial = table.round.stamps.get(str(guest_id), ("", 0))
    if stamp.sender == sender and stamp.serial < serial:
        raise Overtaken


def keep(table: TableState, guest_id: int, stamp: Stamp) -> None:
    table.round.stamps[str(guest_id)] = stamp.sender, stamp.serial


def forget_those_gone(table: TableState) -> None:
    """With neither a seat nor a socket, a guest has nothing on its way and nothing to undo."""
    stamps = table.round.stamps
    if unseated := {int(tag) for tag in stamps if not table.stack_of(int(tag))}:
        here = Presence.objects.filter(table=table.row, guest__in=unseated)
        gone = unseated - set(here.values_list("guest", flat=True))
        table.round.stamps = {tag: stamp for tag, stamp in stamps.items() if int(tag) not in gone}
