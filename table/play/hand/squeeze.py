"""Who gets the cards to turn, and how long the table waits for them."""

from itertools import combinations, permutations
from typing import Final

from msgspec.structs import asdict

from table.models import Squeeze, Step
from table.models.rounds import CARDS_OUT
from table.play import show
from table.play.public import events
from table.play.refusals import NotYourCard
from table.play.seats import holder
from table.play.state import StackState, TableState
from table.rules.hand import Side

# Seconds at pace 1. A house guest takes exactly as long as the Stickperson.
STICKPERSON_TURNS: Final = 1.0
TO_TOUCH: Final = 6.0
TO_FINISH: Final = 6.0


def assign(table: TableState) -> None:
    """Give each side's cards to a guest, as the bets stand."""
    terms = table.terms
    chosen: dict[Side, StackState] = {}
    if terms.squeeze is not Squeeze.OFF and terms.pace > 0:
        by_right = {side: _largest_bettor(table, side) for side in Side}
        if terms.squeeze is Squeeze.HOLDER:
            by_right[Side.BANKER] = holder.of(table)
        chosen = {side: stack for side, stack in by_right.items() if stack and _willing(stack)}
        chosen |= _share_out_spare_sides(table, chosen)
    table.round.squeezers = {side: stack.guest_id for side, stack in chosen.items()}


def count_hand(table: TableState) -> None:
    """Whoever has a bet to settle is that much less of a newcomer."""
    for stack in table.seats.values():
        if stack.bets and stack.newcomer_hands:
            stack.newcomer_hands -= 1


def squeezer(table: TableState) -> StackState | None:
    """The guest who has the next card to turn, if they are still there to turn it."""
    side, _ = table.secret_hand.turning_order[table.round.turned]
    return squeezer_of(table, side)


def squeezer_of(table: TableState, side: Side) -> StackState | None:
    stack = table.stack_of(table.round.squeezers.get(side))
    return stack if stack and _willing(stack) else None


def offer(table: TableState) -> None:
    """Put the next card in front of whoever turns it."""
    stack = squeezer(table)
    by_person = stack is not None and not stack.is_house
    table.schedule(Step.TURN, TO_TOUCH if by_person else STICKPERSON_TURNS)
    if stack:
        table.round.squeezing, table.round.lifted = True, not by_person
        _announce(table)


def lift(table: TableState, stack: StackState, hand: int, side: Side, index: int) -> None:
    """The card begins to bend, so from now its face may be shown."""
    if is_waiting_for(table, stack, hand, side, index) and not table.round.lifted:
        table.round.lifted = True
        table.schedule(Step.TURN, TO_FINISH)
        _announce(table)


def is_waiting_for(table: TableState, stack: StackState, hand: int, side: Side, index: int) -> bool:
    """True if this guest has that card in hand, False if it is already face up; else a refusal."""
    round_ = table.round
    if round_.hand == hand and round_.phase in CARDS_OUT:
        order = table.turning_order
        if (side, index) in order[: round_.turned]:
            return False
        if round_.squeezing and order[round_.turned] == (side, index) and stack is squeezer(table):
            return True
    raise NotYourCard


def forfeit_if_untouched(table: TableState) -> None:
    """A guest who let a card lie is not offered another in this hand."""
    round_ = table.round
    if round_.squeezing and not round_.lifted and (stack := squeezer(table)):
        round_.squeezers = {
            side: guest for side, guest in round_.squeezers.items() if guest != stack.guest_id
        }


def _announce(table: TableState) -> None:
    if held := show.held_card(table):
        table.tell(events.CardHeld(**asdict(held), hand=table.round.hand))


def _willing(stack: StackState) -> bool:
    return stack.awaited and stack.squeezes


def _largest_bettor(table: TableState, side: Side) -> StackState | None:
    bettors = [stack for stack in table.seats.values() if side in stack.bets and _willing(stack)]
    return min(bettors, key=lambda stack: (-stack.bets[side], stack.bet_version), default=None)


def _share_out_spare_sides(
    table: TableState, chosen: dict[Side, StackState]
) -> dict[Side, StackState]:
    """A side that no person has goes to one who has bet, and has no side."""
    taken = {side: stack.guest_id for side, stack in chosen.items() if not stack.is_house}
    spare = [side for side in Side if side not in taken]
    people = [
        stack
        for stack in table.seats.values()
        if stack.bets
        and _willing(stack)
        and not (stack.is_house or stack.guest_id in taken.values())
    ]
    # So that, all else being equal, the newer guest has the side that is turned first.
    people.sort(key=lambda stack: -stack.newcomer_hands)
    count = min(len(spare), len(people))
    ways = (
        dict(zip(sides, stacks, strict=True))
        for sides in permutations(spare, count)
        for stacks in combinations(people, count)
    )
    # The strongest claim is met first. If either side would meet it, the next claim decides.
    return min(ways, key=lambda way: sorted(_claim(stack, side) for side, stack in way.items()))


def _claim(stack: StackState, side: Side) -> tuple[int, int, int, int]:
    """The lowest is strongest: the newest guest, the largest stake on that side, the earliest."""
    stake = stack.bets.get(side, 0)
    return -stack.newcomer_hands, -stake, stack.bet_version if stake else 0, stack.place
