"""Play now: a seat at the best of the lobby's tables, or at a new one.

Guests are placed one at a time, under the lobby's lock. So a second tap finds the first one's seat,
and a crowd fills the table that the first of them opened.
"""

from contextlib import suppress
from operator import attrgetter
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from table.models import Guest, Table
from table.play.changes import changing
from table.play.hand import company
from table.play.lobby import listing, opening
from table.play.refusals import NoCompany, NoTable
from table.play.seats import presence, seating
from table.play.state import SYSTEM_CHANCE, Clock, TableState
from table.play.store import loading, locks


class Placing(NamedTuple):
    table: Table
    seated: bool
    """If not, it is a table to watch."""


def place(
    guest: Guest, most_tables: int, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE
) -> Placing:
    """`most_tables` is how many that guests opened may be open at once."""
    # First without a lock: on SQLite, a flood that took one would hold up every table.
    if own := _table_of(guest):
        return Placing(own, seated=True)
    tried: set[int] = set()
    while True:
        # A transaction for each try, so that two tables are never held out of their order.
        with transaction.atomic():
            locks.lock_lobby()
            tables = sorted(listing.survey(guest), key=attrgetter("rank"))
            if choices := [one for one in tables if one.has_a_seat and one.pk not in tried]:
                table_id = min(choices, key=lambda one: (not one.sits_here, one.broke_here)).pk
            elif opening.opened_by_guests() < most_tables:
                model_id = tables[0].pk if tables and tables[0].open_to_all else None
                table_id = opening.open_like(model_id, clock, chance).pk
            elif tables:
                return Placing(Table.objects.get(pk=tables[0].pk), seated=False)
            else:
                raise NoTable
            with changing(table_id, clock, chance) as table:
                if _sit(table, guest):
                    return Placing(table.row, seated=True)
        tried.add(table_id)


def _table_of(guest: Guest) -> Table | None:
    staying = guest.stacks.filter(seat__isnull=False, leaving=False).select_related("table")
    stack = staying.filter(table__listed=True, table__closed=False).order_by("-idle_since").first()
    return stack.table if stack else None


def _sit(table: TableState, guest: Guest) -> bool:
    """False if the table has filled, closed or stopped since it was chosen."""
    if not any(one.has_a_seat for one in listing.survey(guest, table.row.pk)):
        return False
    if stack := table.stack_of(guest.pk):
        seating.stay(table, stack)
        return True
    alone = all(s.is_house or (s.away and not s.expected) for s in table.seats.values())
    # Before any house guest, since the first to sit gets the shoe.
    seating.sit(table, loading.guest(table, guest.pk), seating.best_free_seats(table)[0])
    presence.await_page(table, guest.pk)
    if alone:
        with suppress(NoCompany):
            company.invite(table)
    return True
