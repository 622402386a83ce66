"""From the close of bets to the last card. Pauses are seconds at pace 1."""

from collections.abc import Sequence
from typing import Final

from table.models import Shoe, Step
from table.play import show
from table.play.hand import shuffling, squeeze, stickperson
from table.play.public import calls, events
from table.play.refusals import NotHolder
from table.play.seats import holder
from table.play.state import StackState, TableState
from table.rules.hand import Side

HOLDER_DRAWS: Final = 2.0
DEALT_FOR: Final = 1.0
DRAW_AFTER_A_CUT: Final = 0.7
CARDS_SLIDE: Final = 0.8
BETWEEN_SIDES: Final = 0.8
AFTER_A_CALL: Final = 1.4


def begin(table: TableState) -> None:
    """Bets have closed. A shoe that has yet to be cut is cut first."""
    round_ = table.round
    squeeze.assign(table)
    if round_.shoe.sealed:
        table.schedule(Step.DRAW, HOLDER_DRAWS if holder.is_awaited(table) else DEALT_FOR)
    table.tell(events.BetsClosed(round_.hand, show.draw_by(table)))
    if round_.shoe.sealed:
        table.call(calls.NoMoreBets())
    else:
        shuffling.offer_cut(table, calls.BetsClosed())


def ask_for_cards(table: TableState) -> None:
    """The shoe has been cut since bets closed."""
    table.schedule(Step.DRAW, DRAW_AFTER_A_CUT)
    table.tell(events.CardsWanted(table.round.hand, show.draw_by(table)))
    table.call(calls.CardsPlease())


def draw_by_hand(table: TableState, stack: StackState, hand: int) -> None:
    if stack is not holder.of(table):
        raise NotHolder
    if table.round.hand == hand and table.round.step == Step.DRAW:
        draw(table)


def draw(table: TableState) -> None:
    """Four cards leave the shoe face down."""
    handed = [
        calls.CardsTo(side, stack.place)
        for side in Side
        if (stack := squeeze.squeezer_of(table, side))
    ]
    _lay(table, 4, handed)


def turn_by_hand(table: TableState, stack: StackState, hand: int, side: Side, index: int) -> None:
    if squeeze.is_waiting_for(table, stack, hand, side, index):
        _turn(table)


def turn_when_due(table: TableState) -> None:
    squeeze.forfeit_if_untouched(table)
    _turn(table)


def rule_for_player(table: TableState) -> None:
    _rule(table, Side.PLAYER)


def rule_for_banker(table: TableState) -> None:
    _rule(table, Side.BANKER)


def clear_felt(table: TableState) -> None:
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


def _rule(table: TableState, side: Side) -> None:
    hand = table.secret_hand
    if hand.drew(side):
        _lay(table, 1, [stickperson.ruling(hand, side)])
    else:
        table.call(stickperson.ruling(hand, side))
        table.schedule(_after_ruling(side), AFTER_A_CALL)


def _after_ruling(side: Side) -> Step:
    return Step.BANKER_RULE if side is Side.PLAYER else Step.SETTLE


def _lay(table: TableState, cards: int, said: Sequence[calls.Call]) -> None:
    cut_card_was_out = show.supply(table).cut_card
    table.round.drawn += cards
    supply = show.supply(table)
    if supply.cut_card and not cut_card_was_out:
        said = [calls.CutCard(), calls.OneMoreHand(), *said]
    if said:
        table.call(*said)
    table.tell(events.CardsDealt(table.round.hand, show.dealt(table), supply))
    table.schedule(Step.OFFER, CARDS_SLIDE)


def _turn(table: TableState) -> None:
    round_, hand = table.round, table.secret_hand
    side, index = hand.turning_order[round_.turned]
    round_.turned += 1
    round_.squeezing = round_.lifted = False
    table.tell(events.CardTurned(round_.hand, side, hand.cards(side)[index]))
    if index == 0:
        squeeze.offer(table)
    elif index == 2:
        table.call(stickperson.now_has(hand, side))
        table.schedule(_after_ruling(side), AFTER_A_CALL)
    else:
        table.call(stickperson.shows(hand, side))
        if side is Side.PLAYER:
            table.schedule(Step.OFFER, BETWEEN_SIDES)
        else:
            table.schedule(Step.SETTLE if hand.has_natural else Step.PLAYER_RULE, AFTER_A_CALL)
