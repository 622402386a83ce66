"""What changes a seated guest's chips between wagers: fresh stacks, and commission boxes."""

from table.models import Entry, Stack
from table.play import ledger, public, seating
from table.play.locked import LockedTable
from table.play.refusals import NoFreshStacks, StackNotSpent
from table.rules.amounts import CHIP, in_chips


def take_fresh_stack(table: LockedTable, stack: Stack) -> None:
    if not public.fresh_stacks(table):
        raise NoFreshStacks
    if stack.funds >= table.terms.minimum:
        raise StackNotSpent(minimum=in_chips(table.terms.minimum))
    issue_fresh_stack(table, stack)


def issue_fresh_stack(table: LockedTable, stack: Stack) -> None:
    ledger.move(table, stack, Entry.Kind.FRESH_STACK, table.row.stack * CHIP)
    seating.announce(table, stack)


def collect_boxes(table: LockedTable) -> None:
    owing = [stack for _, stack in table.seated() if stack.owed]
    if owing:
        table.emit("commission", boxes=[{"seat": s.seat, "amount": s.owed} for s in owing])
    for stack in owing:
        ledger.collect_box(table, stack)
        seating.announce(table, stack)
