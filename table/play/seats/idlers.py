"""Guests who keep a seat and do nothing with it, while others wait for one."""

from datetime import datetime, timedelta
from operator import attrgetter
from typing import Final, NamedTuple

from table.models import Stack
from table.play.seats import seating, vacancies
from table.play.show import announce
from table.play.state import StackState, TableState

# At pace 1. The warning is the last part of the time allowed.
IDLE_ALLOWED: Final = timedelta(minutes=3)
WARNING: Final = timedelta(seconds=30)


class _Shortage(NamedTuple):
    """The guests who wait and could sit here, less the seats that are coming their way already."""

    awake: int
    asleep_too: int


def time_runs(*, in_tournament: bool, paused: bool) -> bool:
    """Whether anyone at a table can be idle."""
    return not (in_tournament or paused)


def is_idle(stack: Stack | StackState) -> bool:
    """Whoever has bet or said Ready is waiting for the table."""
    return not (stack.is_house or stack.acted or stack.leaving)


def is_due_a_warning(stack: Stack | StackState, pace: float, now: datetime) -> bool:
    return is_idle(stack) and not stack.stands_at and stack.idle_since + unwarned_for(pace) <= now


def unwarned_for(pace: float) -> timedelta:
    return _at_pace(IDLE_ALLOWED - WARNING, pace)


def stir(table: TableState, stack: StackState) -> None:
    """They have done something."""
    stack.idle_since = table.now
    _set_warning(table, stack, None)


def make_way(table: TableState) -> bool:
    """Stand up the longest idler whose warning has run out. Returns whether there was one."""
    warned = [stack for stack in table.seats.values() if stack.stands_at]
    if not (warned or (table.round.queue and _due(table))):
        return False
    shortage = _shortage(table)
    # A phone in the queue that is only reloading must not start a warning afresh.
    standing = [stack for stack in _idle(table) if stack.stands_at][: shortage.asleep_too]
    for stack in warned:
        if stack not in standing:
            _set_warning(table, stack, None)
    for stack in standing:
        if stack.stands_at and stack.stands_at <= table.now:
            if shortage.awake:
                seating.leave(table, stack, "idle")
                return True
            _set_warning(table, stack, None)
    if table.round.queue:
        _warn(table, shortage)
    return False


def warn(table: TableState) -> None:
    if _due(table):
        _warn(table, _shortage(table))


def deadlines(table: TableState) -> list[datetime]:
    times = [stack.stands_at for stack in table.seats.values() if stack.stands_at]
    if table.round.queue:
        times += [stack.idle_since + unwarned_for(table.terms.pace) for stack in _idle(table)]
    return [time for time in times if time > table.now]


def mend_clocks(table: TableState, soon: datetime) -> bool:
    """After the clock was set back. Returns whether any guest's time lay ahead."""
    latest = soon + _at_pace(WARNING, table.terms.pace)
    ahead = [
        stack
        for stack in table.seats.values()
        if stack.idle_since > soon or (stack.stands_at and stack.stands_at > latest)
    ]
    for stack in ahead:
        stack.idle_since = min(stack.idle_since, table.now)
        _set_warning(table, stack, None)
    return bool(ahead)


def _warn(table: TableState, shortage: _Shortage) -> None:
    """One idler for each guest who waits, the longest first."""
    wanted = shortage.awake - sum(bool(stack.stands_at) for stack in _idle(table))
    for stack in _due(table)[: max(wanted, 0)]:
        _set_warning(table, stack, table.now + _at_pace(WARNING, table.terms.pace))


def _idle(table: TableState) -> list[StackState]:
    """The longest first."""
    round_ = table.round
    if not time_runs(in_tournament=bool(round_.tournament_id), paused=bool(round_.paused_at)):
        return []
    return sorted((s for _, s in table.seated() if is_idle(s)), key=attrgetter("idle_since"))


def _due(table: TableState) -> list[StackState]:
    return [s for s in _idle(table) if is_due_a_warning(s, table.terms.pace, table.now)]


def _shortage(table: TableState) -> _Shortage:
    row, night = table.row, table.row.night_id
    others = [other for other in vacancies.survey(night) if other.pk != row.pk] if night else []
    queues = vacancies.queues(night, [table.round, *([] if row.locked or row.closed else others)])
    tags = {waiter.tag for waiter in queues.waiting}
    if row.locked:
        tags = set(row.stacks.filter(guest__in=tags).values_list("guest", flat=True))
    coming = len(seating.free_seats(table)) + sum(s.leaving for s in table.seats.values())
    coming += sum(other.free + other.coming_free for other in others if other.open_to_all)
    awake = tags & {waiter.tag for waiter in queues.awake}
    return _Shortage(max(len(awake) - coming, 0), max(len(tags) - coming, 0))


def _set_warning(table: TableState, stack: StackState, stands_at: datetime | None) -> None:
    if stack.stands_at != stands_at:
        stack.stands_at = stands_at
        announce.seat(table, stack)


def _at_pace(time: timedelta, pace: float) -> timedelta:
    """At pace 0 the crew takes no time, but people still do."""
    return time * (pace or 1)
