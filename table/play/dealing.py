"""From the close of bets to the last card. Pauses are seconds at pace 1."""

from typing import Final

from table.models import Phase, Stack, Step
from table.play import calls, holder, public, shuffling, squeeze
from table.play.calls import call
from table.play.locked import LockedTable, Message
from table.play.refusals import NotHolder
from table.rules.hand import Side

HOLDER_DRAWS: Final = 2.0
DEALT_FOR: Final = 1.0
CARDS_SLIDE: Final = 0.8
BETWEEN_SIDES: Final = 0.8
AFTER_A_CALL: Final = 1.4


def close_bets(table: LockedTable) -> None:
    round_ = table.round
    round_.phase, round_.closes_at, round_.shoe_moved = Phase.DEALING, None, False
    squeeze.assign(table)
    if round_.shoe.sealed:
        _await_draw(table)
    table.emit("closed", hand=round_.hand, draw_by=public.draw_by(table))
    if round_.shoe.sealed:
        table.call(call("no_more_bets"))
    else:
        shuffling.offer_cut(table, call("bets_closed"))


def ask_for_cards(table: LockedTable) -> None:
    """The shoe has been cut since bets closed."""
    _await_draw(table)
    table.emit("drawing", hand=table.round.hand, draw_by=public.draw_by(table))
    table.call(call("cards_please"))


def _await_draw(table: LockedTable) -> None:
    table.schedule(Step.DRAW, HOLDER_DRAWS if holder.is_awaited(table) else DEALT_FOR)


def draw_by_hand(table: LockedTable, stack: Stack, hand: int) -> None:
    if stack is not holder.of(table):
        raise NotHolder
    if table.round.hand == hand and table.round.step == Step.DRAW:
        draw(table)


def draw(table: LockedTable) -> None:
    """Four cards leave the shoe face down."""
    handed = [
        call("cards_to", side=side.value, seat=stack.seat)
        for side in Side
        if (stack := squeeze.squeezer_of(table, side))
    ]
    _lay(table, 4, handed)


def turn_by_hand(table: LockedTable, stack: Stack, hand: int, side: Side, index: int) -> None:
    if squeeze.is_waiting_for(table, stack, hand, side, index):
        _turn(table)


def turn_when_due(table: LockedTable) -> None:
    squeeze.forfeit_if_untouched(table)
    _turn(table)


def rule_for_player(table: LockedTable) -> None:
    _rule(table, Side.PLAYER)


def rule_for_banker(table: LockedTable) -> None:
    _rule(table, Side.BANKER)


def _rule(table: LockedTable, side: Side) -> None:
    hand = table.secret_hand
    if hand.drew(side):
        _lay(table, 1, [calls.ruling(hand, side)])
    else:
        table.call(calls.ruling(hand, side))
        table.schedule(_after_ruling(side), AFTER_A_CALL)


def _after_ruling(side: Side) -> Step:
    return Step.BANKER_RULE if side is Side.PLAYER else Step.SETTLE


def _lay(table: LockedTable, cards: int, said: list[Message]) -> None:
    cut_card_was_out = public.supply(table)["cut_card"]
    table.round.drawn += cards
    supply = public.supply(table)
    if supply["cut_card"] and not cut_card_was_out:
        said = [call("cut_card"), call("one_more_hand"), *said]
    if said:
        table.call(*said)
    table.emit("dealt", hand=table.round.hand, dealt=public.dealt(table), supply=supply)
    table.schedule(Step.OFFER, CARDS_SLIDE)


def _turn(table: LockedTable) -> None:
    round_, hand = table.round, table.secret_hand
    side, index = hand.turning_order[round_.turned]
    round_.turned += 1
    round_.squeezing = round_.lifted = False
    table.emit("card", hand=round_.hand, side=side.value, card=hand.cards(side)[index])
    if index == 0:
        squeeze.offer(table)
    elif index == 2:
        table.call(calls.now_has(hand, side))
        table.schedule(_after_ruling(side), AFTER_A_CALL)
    else:
        table.call(calls.shows(hand, side))
        if side is Side.PLAYER:
            table.schedule(Step.OFFER, BETWEEN_SIDES)
        else:
            table.schedule(Step.SETTLE if hand.has_natural else Step.PLAYER_RULE, AFTER_A_CALL)
