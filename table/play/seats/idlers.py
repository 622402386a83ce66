"""Guests who keep a seat and do nothing with it, while others wait for one."""

from datetime import datetime, timedelta
from operator import attrgetter
from typing import Final

from table.models import Round
from table.play.seats import seating, vacancies
from table.play.show import announce
from table.play.state import RoundState, StackState, TableState

# At pace 1. The warning is the last part of the time allowed.
IDLE_ALLOWED: Final = timedelta(minutes=3)
WARNING: Final = timedelta(seconds=30)


def warning_due(idle_since: datetime, pace: float) -> datetime:
    return idle_since + _at_pace(IDLE_ALLOWED - WARNING, pace)


def stir(table: TableState, stack: StackState) -> None:
    """They have done something."""
    stack.idle_since = table.now
    _set_warning(table, stack, None)


def make_way(table: TableState) -> bool:
    """Stand up the longest idler whose warning has run out. Returns whether there was one."""
    for stack in _review_warnings(table):
        if stack.stands_at and stack.stands_at <= table.now:
            if _seats_lacking(table) > 0:
                seating.leave(table, stack, "idle")
                return True
            _set_warning(table, stack, None)
    if table.round.queue:
        warn(table)
    return False


def warn(table: TableState) -> None:
    """One idler for each guest who waits, the longest first."""
    idle, pace = _idle(table), table.terms.pace
    due = [s for s in idle if not s.stands_at and warning_due(s.idle_since, pace) <= table.now]
    if due:
        wanted = _seats_lacking(table) - sum(bool(stack.stands_at) for stack in idle)
        for stack in due[: max(wanted, 0)]:
            _set_warning(table, stack, table.now + _at_pace(WARNING, pace))


def deadlines(table: TableState) -> list[datetime]:
    times = [stack.stands_at for stack in table.seats.values() if stack.stands_at]
    if table.round.queue:
        times += [warning_due(stack.idle_since, table.terms.pace) for stack in _idle(table)]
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


def _review_warnings(table: TableState) -> list[StackState]:
    """Take back those that are not needed, and return the guests whose warnings stand."""
    if not (warned := [stack for stack in table.seats.values() if stack.stands_at]):
        return []
    # A phone in the queue that is only reloading must not start a warning afresh.
    wanted = max(_seats_lacking(table, asleep_too=True), 0)
    standing = [stack for stack in _idle(table) if stack.stands_at][:wanted]
    for stack in warned:
        if stack not in standing:
            _set_warning(table, stack, None)
    return standing


def _idle(table: TableState) -> list[StackState]:
    """The longest first. Whoever has bet or said Ready is waiting for the table, and not idle."""
    if table.round.tournament_id or table.round.paused_at:
        return []
    idle = [s for _, s in table.seated() if not (s.is_house or s.acted or s.leaving)]
    return sorted(idle, key=attrgetter("idle_since"))


def _seats_lacking(table: TableState, *, asleep_too: bool = False) -> int:
    """The guests who wait and could sit here, less the seats that are coming their way already."""
    night = table.row.night_id
    rounds: list[Round | RoundState] = [table.round]
    coming = len(seating.free_seats(table)) + sum(s.leaving for s in table.seats.values())
    if night and not (table.row.locked or table.row.closed):
        rounds += vacancies.queues_of(night).exclude(pk=table.row.pk)
    waiting = vacancies.waiters(rounds)
    tags = {waiter.tag for waiter in (waiting if asleep_too else vacancies.awake(waiting))}
    if table.row.locked:
        tags = set(table.row.stacks.filter(guest__in=tags).values_list("guest", flat=True))
    if night:
        tags -= vacancies.already_seated(night, waiting)
        others = vacancies.open_to_all(night).exclude(pk=table.row.pk)
        coming += sum(vacancies.free_seats(others).values()) + vacancies.seats_coming_free(others)
    return len(tags) - coming


def _set_warning(table: TableState, stack: StackState, stands_at: datetime | None) -> None:
    if stack.stands_at != stands_at:
        stack.stands_at = stands_at
        announce.seat(table, stack)


def _at_pace(time: timedelta, pace: float) -> timedelta:
    """At pace 0 the crew takes no time, but people still do."""
    return time * (pace or 1)
