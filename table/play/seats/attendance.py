"""Seated guests who are not playing: sitting out, idle or away."""

from datetime import datetime, timedelta
from typing import Final

from table.models import Phase
from table.play.seats import seating
from table.play.show import announce
from table.play.state import StackState, TableState

IDLE_HANDS_TO_SIT_OUT: Final = 2
IDLE_HANDS_TO_STAND_UP: Final = 10
SEAT_KEPT_WHILE_AWAY: Final = timedelta(minutes=5)
# At pace 1: time enough to reload the page, or change its language.
EXPECTED_BACK_WITHIN: Final = timedelta(seconds=8)


def sit_out(table: TableState, stack: StackState, *, out: bool) -> None:
    if stack.sitting_out != out:
        stack.sitting_out = out
        if not out:
            stack.idle_hands = 0
            stack.acted |= table.round.phase != Phase.BETTING
        announce.seat(table, stack)


def go_away(
    table: TableState, stack: StackState, last_seen: datetime, *, expected: bool = False
) -> None:
    """Time played ends at `last_seen`. The seat is kept from now, so an outage costs no seats."""
    if not stack.away:
        stack.away_since, stack.expected = table.now, expected and table.terms.pace > 0
        seating.keep_time(stack, last_seen, playing=False)
        announce.seat(table, stack)


def come_back(table: TableState, stack: StackState) -> None:
    if stack.away:
        stack.away_since, stack.expected = None, False
        seating.keep_time(stack, table.now, playing=True)
        announce.seat(table, stack)


def expectations(table: TableState) -> list[tuple[StackState, datetime]]:
    """Each guest who may only be reloading, and when the table stops waiting for them."""
    return [
        (stack, stack.away_since + EXPECTED_BACK_WITHIN * table.terms.pace)
        for stack in table.seats.values()
        if stack.expected and stack.away_since
    ]


def stop_expecting(table: TableState, stack: StackState) -> None:
    stack.expected = False
    announce.seat(table, stack)


def start_afresh(table: TableState) -> None:
    """A hand opens. Whoever played the last has been waiting for the table until now."""
    for stack in table.seats.values():
        if stack.acted:
            stack.idle_since = table.now
        stack.ready = stack.acted = stack.passed = False


def count_idle_hand(table: TableState) -> None:
    """Note who did nothing in the hand just played. The away go by the clock instead."""
    for _, stack in table.seated():
        if stack.acted or stack.away or stack.is_house:
            continue
        stack.idle_hands += 1
        if stack.idle_hands >= IDLE_HANDS_TO_STAND_UP and not table.round.tournament_id:
            seating.leave(table, stack, "idle")
        elif stack.idle_hands >= IDLE_HANDS_TO_SIT_OUT:
            sit_out(table, stack, out=True)


def absences(table: TableState) -> list[tuple[StackState, datetime]]:
    """Each guest who is away, and when their seat is given up. Bets in play keep it meanwhile."""
    if table.round.tournament_id or table.round.paused_at:
        return []
    return [
        (stack, stack.away_since + SEAT_KEPT_WHILE_AWAY)
        for stack in table.seats.values()
        if stack.away_since and not table.bets_in_play(stack)
    ]
