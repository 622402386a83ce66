"""Seats across the tables of a night."""

from contextlib import suppress
from random import Random
from typing import Final

from django.utils import timezone

from table.models import Guest, Night, Phase, Presence, Purse, Table
from table.models.tables import PEOPLE_SEATED
from table.play.changes import changing
from table.play.nights import night_queue
from table.play.refusals import Refusal, SeatedElsewhere
from table.play.seats import presence, seating
from table.play.state import SYSTEM_CHANCE, Clock, TableState

# Early arrivals are seated together up to this many, and only then are the tables evened out.
GOOD_COMPANY: Final = 6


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
    open_tables = night.tables.filter(closed=False).select_related("round")
    # Counting drops the model's own ordering.
    tables = list(open_tables.annotate(people=PEOPLE_SEATED).order_by("pk"))
    tables.sort(
        key=lambda row: (
            row.round.phase == Phase.WAITING,
            -row.people if row.people < GOOD_COMPANY else row.people,
            len(row.round.queue),
        )
    )
    for row in tables:
        with suppress(Refusal), changing(row.pk, clock, chance) as table:
            if _sit_anywhere(table, guest):
                return row
    # Another tab of theirs may have been seated meanwhile.
    return table_of(night, guest) or min(tables, key=lambda row: row.locked, default=None)


def table_to_claim_at(night: Night, guest: Guest) -> Table | None:
    """A newcomer with the name of a guest who has vanished may be that guest, in a new browser.

    They are asked before they are given a second stack, at the table returned.
    """
    if night.purses.filter(guest=guest).exists():
        return None
    here = Presence.objects.filter(table__night=night, guest__isnull=False).values("guest")
    namesakes = night.purses.filter(guest__name__iexact=guest.name, guest__banned=False)
    # Another tab of theirs may have been seated since the check above.
    others = namesakes.filter(guest__same_as=None).exclude(guest=guest)
    vanished = others.exclude(guest__in=here).last()
    return (vanished.table or night.tables.filter(closed=False).first()) if vanished else None


def table_of(night: Night, guest: Guest) -> Table | None:
    purse = night.purses.filter(guest=guest).select_related("table").first()
    return purse.table if purse else None


def _sit_anywhere(table: TableState, guest: Guest) -> bool:
    house = [seat for seat, stack in table.seated() if stack.is_house]
    if not table.stack_of(guest.pk) and (seats := seating.best_free_seats(table) + house):
        seating.sit(table, guest, seats[0])
    presence.await_page(table, guest.pk)
    return table.stack_of(guest.pk) is not None
