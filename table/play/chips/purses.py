"""One stack for the night: it is in a guest's purse until they sit, and again once they stand."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from table.models import Entry, Guest, Purse
from table.play.chips import ledger
from table.play.state import StackState, TableState
from table.play.store import locks, rows
from table.rules.amounts import CHIP

# Closing a night stands hundreds up, and the ORM would take most of the time.
PURSE: Final = "table_purse WHERE night_id = %s AND guest_id = %s"


def locked(table: TableState, guest: Guest) -> Purse | None:
    """Their purse for this table's night, which is not stored until they first sit.

    The lock is on the guest's row, which exists before the purse does. It keeps them from sitting
    at two tables at once.
    """
    night = table.row.night_id
    if night is None or guest.is_house:
        return None
    # A Dealer must not wait: its commit may hold a table or guest that the other side needs.
    lock = locks.clause(wait=table.waits)
    if not rows.select(f"SELECT 1 FROM table_guest WHERE id = %s {lock}", guest.pk):
        raise locks.TableBusy
    found: list[list[Purse]] = rows.load((Purse,), PURSE, night, guest.pk)
    return found[0][0] if found else Purse(night_id=night, guest=guest)


def sit_with(table: TableState, stack: StackState, purse: Purse) -> None:
    if purse.pk is None:
        if table.row.stack != purse.night.stack:
            purse.first_stack = table.row.stack
        ledger.move(table, stack, Entry.Kind.FIRST_STACK, table.row.stack * CHIP)
    ledger.carry_in(table, stack, purse)
    purse.table = table.row
    _save(purse)


def leave_with(table: TableState, stack: StackState) -> None:
    if purse := locked(table, stack.guest):
        ledger.carry_out(table, stack, purse)
        purse.table = None
        _save(purse)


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
        _save(purse)


def _save(purse: Purse) -> None:
    if purse.pk is None:
        rows.insert(purse)
    else:
        rows.update(Purse, frozenset({"chips", "table"}), [purse])
