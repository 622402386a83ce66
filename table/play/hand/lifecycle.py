"""A hand's whole life. Nothing else sets the phase.

    ┌─► BETTING ─► DEALING ─► PAYING ─► between hands ─┬─► SHUFFLING ─┐
    │                                        ▲         ├─► WAITING ───┤
    │                                        │         ├─► CLOSED ────┤
    │                                        └─────────┼──────────────┘
    └──────────────────────────────────────────────────┘

Within a phase the crew takes `STEPS`, each of which schedules the next. `steps` says when.
"""

from collections.abc import Callable
from typing import Final

from table.models import Phase, Shoe, Step
from table.play import show
from table.play.chips import stacks
from table.play.hand import company, dealing, settings, settlement, shuffling, squeeze, tournament
from table.play.public import calls, events
from table.play.seats import attendance, holder, seating
from table.play.show import announce
from table.play.state import RoundState, TableState
from table.rules.hand import Winner

FIRST_PHASE: Final = Phase.CLOSED


def open_bets(table: TableState, *said: calls.Call, shoe_passed: bool) -> None:
    round_ = table.round
    round_.phase, round_.opened_at = Phase.BETTING, table.now
    round_.hand, round_.withdrawn = round_.hand + 1, False
    attendance.start_afresh(table)
    table.tell(events.BetsOpened(round_.hand, show.supply(table)))
    table.call(*said, *holder.betting_calls(table, passed=shoe_passed))


def close_bets(table: TableState) -> None:
    round_ = table.round
    turned_over = list(table.seats.values()) if table.secret_bets else []
    round_.phase, round_.closes_at, round_.shoe_moved = Phase.DEALING, None, False
    for stack in turned_over:
        announce.bets(table, stack)
    dealing.begin(table)
    for stack in turned_over:
        # To a client, `bets` means that its guest is sitting out no longer.
        if stack.sitting_out:
            announce.seat(table, stack)
    if table.row.night_id:
        # Its TV goes to where most is at stake.
        round_.standings_mark += 1


def pay(table: TableState) -> None:
    table.round.phase = Phase.PAYING
    settlement.settle(table)


def finish_hand(table: TableState) -> None:
    attendance.count_idle_hand(table)
    # A holder who left in mid-hand has already sent it on: the next one has yet to deal.
    if table.secret_hand.winner is Winner.PLAYER and not table.round.shoe_moved:
        holder.move_on(table)
    dealing.clear_felt(table)
    between_hands(table, shoe_passed=table.round.shoe_moved)


def void_hand(table: TableState) -> None:
    """The host has called it off before it was paid."""
    table.tell(events.HandVoided(table.round.hand))
    for stack in table.seats.values():
        stack.take_back_bets()
    seating.see_leavers_off(table)
    dealing.clear_felt(table)
    between_hands(table, calls.Void(table.round.hand))


def between_hands(table: TableState, *said: calls.Call, shoe_passed: bool = False) -> None:
    """With the felt clear: close, change the shoe, wait for other tables, or open bets."""
    round_ = table.round
    round_.closes_at, round_.step, round_.step_at = None, "", None
    if table.row.closed:
        close_table(table)
        return
    if round_.new_shoe_wanted and not round_.shoe.ending:
        shuffling.end_shoe(table, Shoe.Ending.HOST)
    settings.adopt(table)
    if round_.shoe.ending:
        shuffle(table, *said)
    elif round_.hands_left == 0:
        wait_for_other_tables(table)
    else:
        open_bets(table, *said, shoe_passed=shoe_passed)


def shuffle(table: TableState, *said_first: calls.Call) -> None:
    table.round.phase = Phase.SHUFFLING
    shuffling.open_shoe(table, *said_first)


def after_burn(table: TableState) -> None:
    """A cut that nobody was there for is put off until a hand's bets have closed."""
    if table.round.phase == Phase.DEALING:
        dealing.ask_for_cards(table)
    else:
        between_hands(table)


def wait_for_other_tables(table: TableState) -> None:
    """This table's tournament hands are played. It deals again when the host ends the event."""
    if table.round.phase != Phase.WAITING:
        table.round.phase = Phase.WAITING
        stacks.collect_boxes(table)
        table.tell(events.TableWaiting(show.supply(table)))
        table.call(calls.TableDone())


def close_table(table: TableState) -> None:
    round_ = table.round
    round_.phase, round_.paused_at = Phase.CLOSED, None
    round_.queue, round_.queue_joined = [], {}
    if not round_.shoe.ending:
        shuffling.end_shoe(table, Shoe.Ending.CLOSED)
    tournament.set_hands_left(table, 0)
    for _, stack in table.seated():
        seating.leave(table, stack, "closed")
    table.tell(events.TableClosed())


def reconsider(table: TableState) -> None:
    """The host has changed something. A table that is between hands need not wait for one."""
    round_ = table.round
    if round_.phase == Phase.CLOSED and table.row.closed:
        return
    if round_.phase in (Phase.CLOSED, Phase.WAITING):
        between_hands(table)
    elif table.untouched and (table.row.closed or round_.new_shoe_wanted or round_.hands_left == 0):
        company.withdraw_bets(table)
        withdraw_hand(round_)
        between_hands(table)
    elif table.untouched and table.terms != table.next_terms:
        company.withdraw_bets(table)
        settings.adopt(table)


def withdraw_hand(round_: RoundState) -> None:
    """No bet was made and no card drawn, so the hand's number will be given again."""
    round_.hand, round_.withdrawn = round_.hand - 1, True


STEPS: Final[dict[str, Callable[[TableState], None]]] = {
    # Dealing
    Step.DRAW: dealing.draw,
    Step.OFFER: squeeze.offer,
    Step.TURN: dealing.turn_when_due,
    Step.PLAYER_RULE: dealing.rule_for_player,
    Step.BANKER_RULE: dealing.rule_for_banker,
    Step.SETTLE: pay,
    # Paying
    Step.FINISH: finish_hand,
    # Shuffling
    Step.OFFER_CUT: shuffling.offer_cut,
    Step.CUT: shuffling.cut,
    Step.BURN: shuffling.burn,
    Step.BURNED: after_burn,
}
