"""A tournament, as one table plays it."""

from datetime import datetime, timedelta
from typing import Final

from django.db.models import F

from table.models import Phase, Stack, Tournament
from table.play import betting, entries, ledger, public, seating, stacks
from table.play.calls import call
from table.play.locked import LockedTable

# Long enough for the Wi-Fi to come back, or for the host to pause.
EMPTY_ROOM_WAITS: Final = timedelta(minutes=3)


def begin(table: LockedTable) -> None:
    if table.in_tournament:
        for _, stack in table.seated():
            entries.enter(table, stack)
            stack.idle_hands, stack.sitting_out = 0, False
            seating.announce(table, stack)
    _announce(table)


def keep_moving(table: LockedTable) -> None:
    """Other tables are waiting: the countdown needs no first bet, and an empty table is done."""
    round_ = table.round
    if not (table.in_tournament and table.untouched) or round_.paused_at:
        return
    if not table.seats:
        set_hands_left(table, 0)
        round_.withdraw_hand()
        wait(table)
    elif (goes_on_at(table) or table.now) <= table.now:
        betting.start_countdown(table)
        betting.show_clocks(table)


def goes_on_at(table: LockedTable) -> datetime | None:
    """With everyone away, when the hands go on without them, so that the podium does come."""
    left = [stack.away_since for stack in table.seats.values() if stack.away_since]
    if table.in_tournament and table.untouched and left and len(left) == len(table.seats):
        return max(left) + EMPTY_ROOM_WAITS
    return None


def shortfalls(table: LockedTable) -> list[tuple[Stack, int]]:
    """What each guest's stakes lack of the minimum: one chip on a pair is no way to sit out."""
    if not table.in_tournament:
        return []
    minimum = table.terms.minimum
    return [
        (stack, minimum - stack.staked) for _, stack in table.seated() if stack.staked < minimum
    ]


def count_hand(table: LockedTable, sat_out: list[tuple[Stack, int]]) -> None:
    if not table.in_tournament:
        return
    for stack, due in sat_out:
        if taken := ledger.forfeit(table, stack, due):
            table.emit("forfeit", seat=stack.seat, amount=taken)
            seating.announce(table, stack)
    set_hands_left(table, (table.round.hands_left or 0) - 1)


def set_hands_left(table: LockedTable, hands: int) -> None:
    round_ = table.round
    if not (round_.tournament_id and round_.hands_left):
        return
    round_.hands_left = hands
    if hands == 0:
        # One counter, so that two tables which finish together cannot each miss the other.
        Tournament.objects.filter(pk=round_.tournament_id).update(tables_left=F("tables_left") - 1)
    _announce(table)


def wait(table: LockedTable) -> None:
    """This table's hands are played. It deals again when the host ends the tournament."""
    if table.round.phase != Phase.WAITING:
        table.round.phase = Phase.WAITING
        stacks.collect_boxes(table)
        table.emit("waiting", supply=public.supply(table))
        table.call(call("table_done"))


def _announce(table: LockedTable) -> None:
    table.emit("tournament", tournament=public.tournament(table))
