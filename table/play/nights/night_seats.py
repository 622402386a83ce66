"""Seats across the tables of a night."""

from contextlib import suppress
from operator import attrgetter
from random import Random
from typing import Final

from django.db.models import Q
from django.utils import timezone

from table.models import Guest, Night, Phase, Purse, Table
from table.play.changes import changing
from table.play.nights import night_queue
from table.play.refusals import Refusal, SeatedElsewhere
from table.play.seats import presence, seating, vacancies
from table.play.seats.vacancies import Seating
from table.play.state import SYSTEM_CHANCE, Clock, TableState
from table.play.store import rows
from table.rules.seats import SEATS

# Early arrivals are seated together up to this many, and only then are the tables evened out.
GOOD_COMPANY: Final = 6

# Hundreds arrive within a minute, and the ORM takes longer to build these than they take to run.
SEATED_AT: Final = (
    "table_table JOIN table_purse ON table_id = table_table.id"
    " WHERE table_purse.night_id = %s AND guest_id = %s"
)
VANISHED: Final = """
    SELECT purse.table_id FROM table_purse purse JOIN table_guest guest ON guest.id = guest_id
    WHERE night_id = %s AND upper(name) = upper(%s) AND guest.id <> %s
        AND NOT banned AND same_as_id IS NULL AND NOT EXISTS (
            SELECT 1 FROM table_presence here JOIN table_table ON table_table.id = here.table_id
            WHERE here.guest_id = guest.id AND table_table.night_id = %s
        )
    ORDER BY purse.id DESC LIMIT 1
"""


def leave_other_table(table: TableState, guest: Guest) -> None:
    """Stand them up where they sit, unless that would cost them a hand or a tournament."""
    purse = Purse.objects.get(night=table.row.night_id, guest=guest)
    # Without waiting: two guests swapping tables would each hold the lock that the other needs.
    with changing(purse.table_id or 0, table.clock, table.chance, wait=False) as other:
        stack = other.stack_of(guest.pk)
        if stack and not (other.bets_in_play(stack) or other.in_tournament):
            seating.leave(other, stack, "elsewhere")
    if other.stack_of(guest.pk):
        raise SeatedElsewhere(table=str(other.row))


def seat_arrival(
    night: Night, guest: Guest, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE
) -> Table | None:
    """Seat a guest where there is room, and say where. With no room, it is a table to watch."""
    # Those who are waiting already come first.
    night_queue.serve(night.pk, clock, chance)
    if seated_at := table_of(night, guest):
        return seated_at
    tables = sorted((one for one in vacancies.survey(night.pk) if not one.closed), key=_preference)
    # A full table is not even locked, or each arrival at a full night would lock them all.
    for roomy in (one for one in tables if one.people < len(SEATS)):
        with suppress(Refusal), changing(roomy.pk, clock, chance) as table:
            if _sit_anywhere(table, guest):
                return table.row
    # Another tab of theirs may have been seated meanwhile.
    if seated_at := table_of(night, guest):
        return seated_at
    to_watch = min(tables, key=attrgetter("locked"), default=None)
    return Table.objects.get(pk=to_watch.pk) if to_watch else None


def table_to_claim_at(night: Night, guest: Guest) -> Table | None:
    """A newcomer with the name of a guest who has vanished may be that guest, in a new browser.

    They are asked before they are given a second stack, at the table returned.
    """
    if night.purses.filter(guest=guest).exists():
        return None
    # Another tab of theirs may have been seated since, so they are left out by their number.
    for (table_id,) in rows.select(VANISHED, night.pk, guest.name, guest.pk, night.pk):
        return night.tables.filter(Q(pk=table_id) if table_id else Q(closed=False)).first()
    return None


def table_of(night: Night, guest: Guest) -> Table | None:
    found: list[list[Table]] = rows.load((Table,), SEATED_AT, night.pk, guest.pk)
    return found[0][0] if found else None


def _preference(table: Seating) -> tuple[bool, int, int]:
    company = -table.people if table.people < GOOD_COMPANY else table.people
    return table.phase == Phase.WAITING, company, len(table.queue)


def _sit_anywhere(table: TableState, guest: Guest) -> bool:
    house = [seat for seat, stack in table.seated() if stack.is_house]
    if not table.stack_of(guest.pk) and (seats := seating.best_free_seats(table) + house):
        seating.sit(table, guest, seats[0])
    presence.await_page(table, guest.pk)
    return table.stack_of(guest.pk) is not None
