"""Times, as guests are shown them."""

from datetime import datetime

from table.models import Step
from table.play.locked import LockedTable, Message


def milliseconds(time: datetime | None) -> int | None:
    return None if time is None else int(time.timestamp() * 1000)


def clocks(table: LockedTable) -> Message:
    """The deadlines that guests are shown. None runs while the table is paused."""
    return {
        "paused": table.round.paused_at is not None,
        "closes_at": closes_at(table),
        "draw_by": draw_by(table),
        "cut_by": cut_by(table),
    }


def closes_at(table: LockedTable) -> int | None:
    return running(table, table.round.closes_at)


def draw_by(table: LockedTable) -> int | None:
    """When the cards are drawn for a holder who has not drawn them."""
    return running(table, table.round.step_at) if table.round.step == Step.DRAW else None


def cut_by(table: LockedTable) -> int | None:
    """When the shoe is cut for a holder who has not cut it."""
    return running(table, table.round.step_at) if table.round.step == Step.CUT else None


def running(table: LockedTable, deadline: datetime | None) -> int | None:
    return None if table.round.paused_at else milliseconds(deadline)
