"""From rows to a table in memory."""

from random import Random
from typing import Final

import msgspec
from django.utils import timezone

from table.models import Guest, Round, Shoe, Stack, Table
from table.models.hands import Played
from table.play.public.calls import Call
from table.play.refusals import NoGuest
from table.play.state import SYSTEM_CHANCE, Clock, RoundState, StackState, TableState
from table.play.store import locks, rows
from table.play.store.copies import Copy

TABLE: Final = "table_table WHERE id = %s"
ROUND: Final = (
    "table_round JOIN table_shoe ON shoe_id = table_shoe.id WHERE table_round.table_id = %s"
)
SEATED: Final = (
    "table_stack JOIN table_guest ON guest_id = table_guest.id"
    " WHERE table_id = %s AND seat IS NOT NULL ORDER BY seat"
)
GUEST: Final = "table_guest WHERE id = %s"
STACK: Final = "table_stack WHERE table_id = %s AND guest_id = %s"
HANDS: Final = "SELECT number, player, banker FROM table_hand WHERE shoe_id = %s ORDER BY number"


def load(
    table_id: int, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE, *, wait: bool = True
) -> TableState:
    """Lock the table, inside a transaction, and read it."""
    found = rows.load((Table,), f"{TABLE} {locks.clause(wait=wait)}", table_id)
    if not found:
        raise locks.TableBusy
    [[row]] = found
    [[round_, shoe]] = rows.load((Round, Shoe), ROUND, table_id)
    round_.shoe, round_.calls = shoe, _known_calls(round_.calls)
    # Read only once the lock is held, so that time never runs backwards at a table.
    now = clock()
    table = TableState(
        row=row,
        round=msgspec.convert(round_, RoundState, from_attributes=True),
        seats={},
        stacks={},
        hands=tuple(Played.read(*hand) for hand in rows.select(HANDS, shoe.pk)),
        clock=clock,
        chance=chance,
        waits=wait,
        now=now,
        read_at=now,
    )
    table.stored = Copy().with_(table.row, table.round)
    for seated, owner in rows.load((Stack, Guest), SEATED, table_id):
        seated.guest = owner
        table.seats[seated.seat] = _take_in(table, seated)
    return table


def stack(table: TableState, guest: Guest) -> tuple[StackState, bool]:
    """The guest's stack at this table, seated or not, and whether it had to be made."""
    for known in table.stacks.values():
        if known.guest_id == guest.pk:
            return known, False
    if found := rows.load((Stack,), STACK, table.row.pk, guest.pk):
        [[row]] = found
    else:
        rows.insert(row := Stack(table_id=table.row.pk, guest_id=guest.pk))
    row.guest = guest
    return _take_in(table, row), not found


def guest(table: TableState, guest_id: int) -> Guest:
    seated = table.stack_of(guest_id)
    if seated:
        return seated.guest
    found: list[list[Guest]] = rows.load((Guest,), GUEST, guest_id)
    if not found:
        raise NoGuest
    return found[0][0]


def forget_unseated(table: TableState) -> None:
    """Once they are written. A host may change such a stack's guest, and no revision shows it."""
    if len(table.stacks) > len(table.seats):
        table.stacks = {seated.pk: seated for seated in table.seats.values()}
        table.stored = Copy().with_(table.row, table.round, *table.stacks.values())


def _take_in(table: TableState, row: Stack) -> StackState:
    state = table.stacks[row.pk] = msgspec.convert(row, StackState, from_attributes=True)
    table.stored = table.stored.with_(state)
    return state


def _known_calls(stored: object) -> tuple[Call, ...]:
    """During an upgrade, a newer worker may have stored a call that this one has no type for."""
    try:
        return msgspec.convert(stored, tuple[Call, ...])
    except msgspec.ValidationError:
        return ()
