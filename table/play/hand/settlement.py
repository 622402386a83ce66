"""The result of a hand: its record, its payouts and its marks on the roads, in one commit."""

from collections import Counter
from typing import Final

import msgspec

from table.models import Hand, Step, Wager
from table.models.hands import Played
from table.play import show
from table.play.chips import ledger
from table.play.hand import squeeze, stickperson, tournament
from table.play.seats import seating
from table.play.state import TableState
from table.rules.seats import base_dealer

# Seconds at pace 1. The two Base Dealers pay at the same time, each seat by seat.
RESULT_AND_SWEEP: Final = 3.6
PAYING_A_SEAT: Final = 0.5


def settle(table: TableState) -> None:
    round_, cards = table.round, table.secret_hand
    hand = Hand(
        table_id=table.row.pk,
        number=round_.hand,
        shoe_id=round_.shoe_id,
        position=round_.position,
        player=" ".join(cards.player),
        banker=" ".join(cards.banker),
        winner=cards.winner.value,
        terms=msgspec.to_builtins(table.terms),
        settled_at=table.now,
    )
    table.records.append(hand)
    table.hands += (Played(hand.number, cards),)
    wagers = _wagers(table, hand)
    sat_out = tournament.shortfalls(table)
    squeeze.count_hand(table)
    ledger.post(table, wagers)
    table.tell(show.settlement(table, hand, wagers))
    table.call(*stickperson.result(cards))
    tournament.count_hand(table, sat_out)
    seating.see_leavers_off(table)
    # House guests are paid within the sweep's time: they must never slow a hand.
    winners = {w.seat for w in wagers if w.returned and not table.stacks[w.stack_id].is_house}
    paid = Counter(map(base_dealer, winners))
    table.schedule(Step.FINISH, RESULT_AND_SWEEP + PAYING_A_SEAT * max(paid.values(), default=0))


def _wagers(table: TableState, hand: Hand) -> list[Wager]:
    wagers, offered = [], table.terms.bets
    for seat, stack in table.seated():
        for bet in offered.values():
            if bet.key in stack.bets:
                payout = bet.settle(stack.bets[bet.key], hand.cards)
                wagers.append(
                    Wager(
                        hand=hand,
                        stack_id=stack.pk,
                        seat=seat,
                        bet=bet.key,
                        stake=payout.stake,
                        returned=payout.returned,
                        commission=payout.commission,
                        held_before=stack.funds,
                    )
                )
    return wagers
