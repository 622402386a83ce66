"""A tournament, as one table plays it."""

from datetime import datetime, timedelta
from typing import Final

from django.db.models import F

from table.models import Tournament
from table.play.chips import ledger, tournament_stacks
from table.play.public import events
from table.play.show import announce
from table.play.state import StackState, TableState

# Long enough for the Wi-Fi to come back, or for the host to pause.
EMPTY_ROOM_WAITS: Final = timedelta(minutes=3)


def begin(table: TableState) -> None:
    if table.in_tournament:
        seated = [stack for _, stack in table.seated()]
        tournament_stacks.enter_all(table, seated)
        for stack in seated:
            stack.idle_hands, stack.sitting_out = 0, False
            announce.seat(table, stack)
    announce.tournament(table)


def goes_on_at(table: TableState) -> datetime | None:
    """With everyone away, when the hands go on without them, so that the podium does come."""
    left = [stack.away_since for stack in table.seats.values() if stack.away_since]
    if table.in_tournament and table.untouched and left and len(left) == len(table.seats):
        return max(left) + EMPTY_ROOM_WAITS
    return None


def shortfalls(table: TableState) -> list[tuple[StackState, int]]:
    """What each guest's stakes lack of the minimum: one chip on a pair is no way to sit out."""
    if not table.in_tournament:
        return []
    minimum = table.terms.minimum
    return [
        (stack, minimum - stack.staked) for _, stack in table.seated() if stack.staked < minimum
    ]


def count_hand(table: TableState, sat_out: list[tuple[StackState, int]]) -> None:
    if not table.in_tournament:
        return
    for stack, taken in ledger.forfeit_each(table, sat_out):
        table.tell(events.ChipsForfeited(stack.place, taken))
        announce.seat(table, stack)
    tournament_stacks.note_courses(table)
    set_hands_left(table, (table.round.hands_left or 0) - 1)


def set_hands_left(table: TableState, hands: int) -> None:
    round_ = table.round
    if not ((event := round_.tournament) and round_.hands_left):
        return
    round_.hands_left = hands
    if hands == 0:
        # One counter, so that two tables which finish together cannot each miss the other.
        left = F("tables_left") - 1
        Tournament.objects.filter(pk=event.pk).update(tables_left=left, podium_at=table.now)
        if event.qualifying_id:
            Tournament.objects.filter(pk=event.qualifying_id).update(podium_at=table.now)
    announce.tournament(table)
