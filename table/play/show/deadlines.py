"""Times, as guests are shown them."""

from datetime import datetime
from typing import overload

from table.models import Step
from table.play.public import parts
from table.play.state import TableState


@overload
def milliseconds(time: datetime) -> int: ...
@overload
def milliseconds(time: None) -> None: ...
def milliseconds(time: datetime | None) -> int | None:
    return None if time is None else int(time.timestamp() * 1000)


def clocks(table: TableState) -> parts.Clocks:
    """The deadlines that guests are shown. None runs while the table is paused."""
    paused = table.round.paused_at is not None
    return parts.Clocks(paused, closes_at(table), draw_by(table), cut_by(table))


def closes_at(table: TableState) -> int | None:
    return running(table, table.round.closes_at)


def draw_by(table: TableState) -> int | None:
    """When the cards are drawn for a holder who has not drawn them."""
    return running(table, table.round.step_at) if table.round.step == Step.DRAW else None


def cut_by(table: TableState) -> int | None:
    """When the shoe is cut for a holder who has not cut it."""
    return running(table, table.round.step_at) if table.round.step == Step.CUT else None


def running(table: TableState, deadline: datetime | None) -> int | None:
    return None if table.round.paused_at else milliseconds(deadline)
