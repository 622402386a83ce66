"""One stack for the night: it is in a guest's purse until they sit, and again once they stand."""

from collections.abc import Iterator
from contextlib import contextmanager

from table.models import Entry, Guest, Purse
from table.play.chips import ledger
from table.play.state import StackState, TableState
from table.play.store.locks import TableBusy
from table.rules.amounts import CHIP


def locked(table: TableState, guest: Guest) -> Purse | None:
    """Their purse for this table's night, which is not stored until they first sit.

    The lock is on the guest's row, which exists before the purse does. It keeps them from sitting
    at two tables at once.
    """
    night = table.row.night_id
    if night is None or guest.is_house:
        return None
    # A Dealer must not wait: its commit may hold a table or guest that the other side needs.
    row = Guest.objects.select_for_update(skip_locked=not table.waits, no_key=True)
    if not row.filter(pk=guest.pk).exists():
        raise TableBusy
    return Purse.objects.filter(night=night, guest=guest).first() or Purse(
        night_id=night, guest=guest
    )


def sit_with(table: TableState, stack: StackState, purse: Purse) -> None:
    if purse.pk is None:
        if table.row.stack != purse.night.stack:
            purse.first_stack = table.row.stack
        ledger.move(table, stack, Entry.Kind.FIRST_STACK, table.row.stack * CHIP)
    ledger.carry_in(table, stack, purse)
    purse.table = table.row
    purse.save()


def leave_with(table: TableState, stack: StackState) -> None:
    if purse := locked(table, stack.guest):
        ledger.carry_out(table, stack, purse)
        purse.table = None
        purse.save()


@contextmanager
def on_the_table(table: TableState, stack: StackState) -> Iterator[None]:
    """Bring an unseated guest's chips to their stack for a moment, for a host to change."""
    purse = None if stack.seat else locked(table, stack.guest)
    if purse and purse.table:
        raise RuntimeError("The guest sat down elsewhere while their chips were being changed.")
    if purse:
        ledger.carry_in(table, stack, purse)
    yield
    if purse:
        ledger.carry_out(table, stack, purse)
        purse.save()
