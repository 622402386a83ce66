"""The round of a table: which step is due, and what happens between one hand and the next."""

from collections.abc import Callable
from datetime import datetime
from typing import Final

import msgspec

from table.models import Phase, Shoe, Step
from table.play import (
    attendance,
    betting,
    company,
    dealing,
    holder,
    idlers,
    public,
    queueing,
    seating,
    settlement,
    shuffling,
    squeeze,
    tournament,
)
from table.play.locked import LockedTable, Message
from table.rules.hand import Winner


def advance(table: LockedTable) -> None:
    """Take every step that is due. Calling it again with the same time does nothing."""
    company.keep_a_seat_free(table)
    while _take_a_step(table) or queueing.seat_those_waiting(table) or idlers.make_way(table):
        company.keep_a_seat_free(table)
    tournament.keep_moving(table)
    table.round.wake_at = _next_deadline(table)


def is_due(table: LockedTable) -> bool:
    return table.round.wake_at is not None and table.round.wake_at <= table.now


def close_bets(table: LockedTable) -> None:
    for stack, _ in company.bets_to_come(table):
        company.bet(table, stack)
    dealing.close_bets(table)


def between_hands(table: LockedTable, *said: Message, shoe_passed: bool = False) -> None:
    """With the felt clear: close, change the shoe, wait for other tables, or open bets."""
    round_, shoe = table.round, table.round.shoe
    round_.closes_at, round_.step, round_.step_at = None, "", None
    if table.row.closed:
        _close_table(table)
        return
    if round_.new_shoe_wanted and not shoe.ending:
        shuffling.end_shoe(table, Shoe.Ending.HOST)
    adopt_settings(table)
    if shoe.ending:
        shuffling.shuffle(table, *said)
    elif round_.hands_left == 0:
        tournament.wait(table)
    else:
        round_.hand, round_.withdrawn = round_.hand + 1, False
        round_.phase, round_.opened_at = Phase.BETTING, table.now
        for stack in table.seats.values():
            if stack.acted:
                stack.idle_since = table.now
            stack.ready = stack.acted = stack.passed = False
        table.emit("betting", hand=round_.hand, supply=public.supply(table))
        table.call(*said, *holder.betting_calls(table, passed=shoe_passed))


def reconsider(table: LockedTable) -> None:
    """The host has changed something. A table that is between hands need not wait for one."""
    round_ = table.round
    if round_.phase == Phase.CLOSED and table.row.closed:
        return
    if round_.phase in (Phase.CLOSED, Phase.WAITING):
        between_hands(table)
    elif table.untouched and (table.row.closed or round_.new_shoe_wanted or round_.hands_left == 0):
        company.withdraw_bets(table)
        round_.withdraw_hand()
        between_hands(table)
    elif table.untouched and table.terms != table.next_terms:
        company.withdraw_bets(table)
        adopt_settings(table)


def adopt_settings(table: LockedTable) -> None:
    terms = table.next_terms
    if table.terms == terms:
        return
    begins = terms.tournament not in (None, table.terms.tournament)
    if begins:
        seating.dismiss_company(table)
    table.round.terms = msgspec.json.decode(msgspec.json.encode(terms))
    table.emit("table", table=public.settings(table))
    if begins:
        tournament.begin(table)


def clear_felt(table: LockedTable) -> None:
    """The hand's cards are spent, and the shoe with them if that was its last."""
    round_, shoe = table.round, table.round.shoe
    if not shoe.sealed:
        return
    was_last = round_.drawn and shoe.order.is_last_hand(round_.position)
    round_.position = max(round_.position, shoe.order.first_position) + round_.drawn
    round_.drawn = round_.turned = 0
    round_.squeezing = round_.lifted = False
    if was_last or not shoe.order.can_deal(round_.position):
        shuffling.end_shoe(table, Shoe.Ending.LAST_HAND)


def _close_table(table: LockedTable) -> None:
    round_ = table.round
    round_.phase, round_.paused_at = Phase.CLOSED, None
    round_.queue, round_.queue_joined = [], {}
    if not round_.shoe.ending:
        shuffling.end_shoe(table, Shoe.Ending.CLOSED)
    tournament.set_hands_left(table, 0)
    for _, stack in table.seated():
        seating.leave(table, stack, "closed")
    table.emit("table_closed")


def _finish_hand(table: LockedTable) -> None:
    attendance.count_idle_hand(table)
    # A holder who left in mid-hand has already sent it on: the next one has yet to deal.
    if table.secret_hand.winner is Winner.PLAYER and not table.round.shoe_moved:
        holder.move_on(table)
    clear_felt(table)
    between_hands(table, shoe_passed=table.round.shoe_moved)


def _after_burn(table: LockedTable) -> None:
    if table.round.phase == Phase.DEALING:
        dealing.ask_for_cards(table)
    else:
        between_hands(table)


STEPS: Final[dict[str, Callable[[LockedTable], None]]] = {
    Step.DRAW: dealing.draw,
    Step.OFFER: squeeze.offer,
    Step.TURN: dealing.turn_when_due,
    Step.PLAYER_RULE: dealing.rule_for_player,
    Step.BANKER_RULE: dealing.rule_for_banker,
    Step.SETTLE: settlement.settle,
    Step.FINISH: _finish_hand,
    Step.OFFER_CUT: shuffling.offer_cut,
    Step.CUT: shuffling.cut,
    Step.BURN: shuffling.burn,
    Step.BURNED: _after_burn,
}


def _take_a_step(table: LockedTable) -> bool:
    round_ = table.round
    if round_.paused_at:
        return False
    # After an outage both may be overdue, and bets that closed first must still be played.
    by = min(table.now, round_.closes_at or table.now)
    for stack, until in attendance.absences(table):
        if until <= by:
            seating.leave(table, stack, "away")
    for stack, until in attendance.expectations(table):
        if until <= table.now:
            attendance.stop_expecting(table, stack)
    for stack, time in company.bets_to_come(table):
        if time <= table.now:
            company.bet(table, stack)
    if betting.should_close(table):
        close_bets(table)
        return True
    abandoned = (round_.squeezing and squeeze.squeezer(table) is None) or (
        round_.step == Step.CUT and not holder.is_awaited(table)
    )
    if abandoned or (round_.step_at and round_.step_at <= table.now):
        STEPS[round_.step](table)
        return True
    return False


def _next_deadline(table: LockedTable) -> datetime | None:
    if table.round.paused_at:
        return None
    waits = (*attendance.absences(table), *attendance.expectations(table))
    times = [
        *(table.round.closes_at, table.round.step_at, tournament.goes_on_at(table)),
        *(time for _, time in (*waits, *company.bets_to_come(table))),
        *idlers.deadlines(table),
    ]
    return min(filter(None, times), default=None)
