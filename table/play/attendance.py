"""Seated guests who are not playing: sitting out, idle or away."""

from datetime import datetime, timedelta
from typing import Final

from table.models import Phase, Stack
from table.play import seating
from table.play.locked import LockedTable

IDLE_HANDS_TO_SIT_OUT: Final = 2
IDLE_HANDS_TO_STAND_UP: Final = 10
SEAT_KEPT_WHILE_AWAY: Final = timedelta(minutes=5)
# At pace 1: time enough to reload the page, or change its language.
EXPECTED_BACK_WITHIN: Final = timedelta(seconds=8)


def sit_out(table: LockedTable, stack: Stack, *, out: bool) -> None:
    if stack.sitting_out != out:
        stack.sitting_out = out
        if not out:
            stack.idle_hands = 0
            stack.acted |= table.round.phase != Phase.BETTING
        seating.announce(table, stack)


def go_away(
    table: LockedTable, stack: Stack, last_seen: datetime, *, expected: bool = False
) -> None:
    """Time played ends at `last_seen`. The seat is kept from now, so an outage costs no seats."""
    if not stack.away:
        stack.away_since, stack.expected = table.now, expected and table.terms.pace > 0
        seating.keep_time(stack, last_seen, playing=False)
        seating.announce(table, stack)


def come_back(table: LockedTable, stack: Stack) -> None:
    if stack.away:
        stack.away_since, stack.expected = None, False
        seating.keep_time(stack, table.now, playing=True)
        seating.announce(table, stack)


def expectations(table: LockedTable) -> list[tuple[Stack, datetime]]:
    """Each guest who may only be reloading, and when the table stops waiting for them."""
    return [
        (stack, stack.away_since + EXPECTED_BACK_WITHIN * table.terms.pace)
        for _, stack in sorted(table.seats.items())
        if stack.expected and stack.away_since
    ]


def stop_expecting(table: LockedTable, stack: Stack) -> None:
    stack.expected = False
    seating.announce(table, stack)


def count_idle_hand(table: LockedTable) -> None:
    """Note who did nothing in the hand just played. The away go by the clock instead."""
    for _, stack in table.seated():
        if stack.acted or stack.away or stack.is_house:
            continue
        stack.idle_hands += 1
        if stack.idle_hands >= IDLE_HANDS_TO_STAND_UP and not table.round.tournament_id:
            seating.leave(table, stack, "idle")
        elif stack.idle_hands >= IDLE_HANDS_TO_SIT_OUT:
            sit_out(table, stack, out=True)


def absences(table: LockedTable) -> list[tuple[Stack, datetime]]:
    """Each guest who is away, and when their seat is given up. Bets in play keep it meanwhile."""
    if table.round.tournament_id or table.round.paused_at:
        return []
    return [
        (stack, stack.away_since + SEAT_KEPT_WHILE_AWAY)
        for _, stack in sorted(table.seats.items())
        if stack.away_since and not table.bets_in_play(stack)
    ]
