"""A table to show the game at: house guests, full roads and a change of shoe a few hands away."""

from datetime import datetime, timedelta
from random import Random
from typing import Final

from django.db import transaction
from django.db.models import Max

from table.models import Entry, Night, Table
from table.play import pit, show
from table.play.changes import changing
from table.play.hand import company, steps
from table.play.pit import floor, rehearsal
from table.play.seats import seating
from table.play.state import SYSTEM_CHANCE, TableState
from table.rules.hand import MOST_CARDS

SLUG: Final = "demo"
SETTINGS: Final = {"closed": False, "company_allowed": True, "pace": 1}
# Cards in the shoe when four to seven hands are left. No hand is long enough to jump the range.
LATE: Final = range(30, 30 + MOST_CARDS)
BEGAN_AGO: Final = timedelta(minutes=45)
HANDS_IN_A_SHOE: Final = 80


@transaction.atomic
def stage(now: datetime, chance: Random = SYSTEM_CHANCE) -> Table:
    """Open the table, or take it as it was left, and deal on until it is late in a shoe."""
    row = Table.objects.filter(slug=SLUG).first()
    start = max(now - BEGAN_AGO, _last_played(row)) if row else now - BEGAN_AGO
    row = row or pit.open_table(Table(slug=SLUG), clock=lambda: start, chance=chance)
    floor.resume(pit.Order("casino demo", clock=lambda: start, chance=chance), row.pk)
    pit.change_table(row.pk, SETTINGS, lambda: start, chance)
    with changing(row.pk, lambda: start, chance) as table:
        _play_out(table)
        # Nobody's chips or idle hands are played for them: they stand up, and keep their stacks.
        for _, stack in table.seated():
            if not stack.is_house:
                seating.leave(table, stack)
        company.invite(table)
        while table.round.closes_at or not _is_late(table):
            table.now = min(table.now + (now - start) / HANDS_IN_A_SHOE, now)
            steps.call_time(table)
            _play_out(table)
        table.now = now
    return table.row


def rehearse() -> Night:
    return unrehearsed() or rehearsal.start(pit.Order("casino demo"), "Casino night")


def unrehearsed() -> Night | None:
    """A rehearsal of the house's own that has yet to begin."""
    waiting = Night.objects.filter(rehearsal=True, started_by=None, tournaments=None)
    return waiting.filter(tables__closed=False).first()


def _last_played(row: Table) -> datetime:
    """Hands dealt from here on must not be dated before anything on record."""
    times = (
        row.round.opened_at,
        row.round.paused_at,
        row.hands.aggregate(at=Max("settled_at"))["at"],
        Entry.objects.filter(stack__table=row).aggregate(at=Max("at"))["at"],
    )
    return max(filter(None, times))


def _play_out(table: TableState) -> None:
    """Take every step up to the next opening of bets, without its pause."""
    while table.round.step_at:
        table.round.step_at = table.now
        steps.advance(table)


def _is_late(table: TableState) -> bool:
    return not table.round.shoe.rehearsal and show.supply(table).cards_left in LATE
