"""Who holds the shoe, and how it travels."""

from table.models import Phase
from table.play.public import calls
from table.play.refusals import NotHolder
from table.play.show import announce
from table.play.state import StackState, TableState
from table.rules.seats import next_seat


def of(table: TableState) -> StackState | None:
    return table.seats.get(table.round.holder or 0)


def is_awaited(table: TableState) -> bool:
    """Whether a person holds the shoe, and is there to use it."""
    stack = of(table)
    return stack is not None and stack.awaited and not stack.is_house


def give(table: TableState, seat: int | None, *, passed: bool = False) -> None:
    table.round.holder = seat
    announce.shoe(table)
    if table.round.phase == Phase.BETTING:
        table.call(*betting_calls(table, passed=passed))


def move_on(table: TableState) -> bool:
    """Send the shoe to the next guest who is waited for. Returns whether it moved."""
    here = table.round.holder
    if here is None:
        return False
    seat = next_seat(here, {seat for seat, stack in table.seated() if stack.awaited})
    if here not in table.seats:
        # It cannot stay at an empty seat, so even an absent guest will do.
        seat = seat or next_seat(here, table.seats)
    elif seat is None:
        return False
    table.round.shoe_moved = True
    give(table, seat, passed=True)
    return True


def pass_shoe(table: TableState, stack: StackState) -> None:
    if stack is of(table):
        stack.passed = move_on(table)
    elif not stack.passed:
        raise NotHolder


def betting_calls(table: TableState, *, passed: bool) -> list[calls.Call]:
    """The invitation to bet, with where the shoe is."""
    round_, order = table.round, table.round.shoe.order
    said: list[calls.Call] = [calls.PlaceBets()]
    if round_.holder is not None:
        said.append(calls.ShoePasses(round_.holder) if passed else calls.HasShoe(round_.holder))
    if round_.shoe.sealed and order.is_last_hand(round_.position):
        said.insert(0, calls.LastHand())
        if not order.cut_card_is_out(round_.position):
            # It lies before this hand's first card, so no earlier hand has brought it out.
            said.insert(0, calls.CutCard())
    return said
