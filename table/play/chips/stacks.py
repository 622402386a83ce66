"""What changes a seated guest's chips between wagers: fresh stacks, and commission boxes."""

from table.models import Entry
from table.play import show
from table.play.chips import ledger
from table.play.public import events, parts
from table.play.refusals import NoFreshStacks, StackNotSpent
from table.play.show import announce
from table.play.state import StackState, TableState
from table.rules.amounts import CHIP, in_chips


def take_fresh_stack(table: TableState, stack: StackState) -> None:
    if not show.fresh_stacks(table):
        raise NoFreshStacks
    if stack.funds >= table.terms.minimum:
        raise StackNotSpent(minimum=in_chips(table.terms.minimum))
    issue_fresh_stack(table, stack)


def issue_fresh_stack(table: TableState, stack: StackState) -> None:
    ledger.move(table, stack, Entry.Kind.FRESH_STACK, table.row.stack * CHIP)
    announce.seat(table, stack)


def collect_boxes(table: TableState) -> None:
    owing = [stack for _, stack in table.seated() if stack.owed]
    if owing:
        table.tell(events.BoxesCollected([parts.Box(stack.place, stack.owed) for stack in owing]))
    for stack in owing:
        ledger.collect_box(table, stack)
        announce.seat(table, stack)
