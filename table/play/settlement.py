"""The result of a hand: its record, its payouts and its marks on the roads, in one commit."""

from collections import Counter
from typing import Final

import msgspec

from table.models import Hand, Phase, Step, Wager
from table.models.hands import Played
from table.play import calls, ledger, public, rows, seating, tournament
from table.play.locked import LockedTable
from table.rules.seats import base_dealer

# Seconds at pace 1. The two Base Dealers pay at the same time, each seat by seat.
RESULT_AND_SWEEP: Final = 3.6
PAYING_A_SEAT: Final = 0.5


def settle(table: LockedTable) -> None:
    round_, cards = table.round, table.secret_hand
    hands = table.settled_hands()
    hand = Hand(
        table=table.row,
        number=round_.hand,
        shoe=round_.shoe,
        position=round_.position,
        player=" ".join(cards.player),
        banker=" ".join(cards.banker),
        winner=cards.winner.value,
        terms=msgspec.to_builtins(table.terms),
        settled_at=table.now,
    )
    rows.insert(hand)
    hands.append(Played(hand.number, cards))
    wagers = _wagers(table, hand)
    sat_out = tournament.shortfalls(table)
    ledger.post(table, wagers)
    round_.phase = Phase.PAYING
    marks = public.newest_marks(hands)
    table.emit("result", **public.result(hand, wagers), marks=marks)
    table.call(*calls.result(cards))
    tournament.count_hand(table, sat_out)
    for _, stack in table.seated():
        if stack.leaving:
            seating.leave(table, stack)
    # House guests are paid within the sweep's time: they must never slow a hand.
    winners = {wager.seat for wager in wagers if wager.returned and not wager.stack.is_house}
    paid = Counter(map(base_dealer, winners))
    table.schedule(Step.FINISH, RESULT_AND_SWEEP + PAYING_A_SEAT * max(paid.values(), default=0))


def _wagers(table: LockedTable, hand: Hand) -> list[Wager]:
    wagers, offered = [], table.terms.bets
    for seat, stack in table.seated():
        for bet in offered.values():
            if bet.key in stack.bets:
                payout = bet.settle(stack.bets[bet.key], hand.cards)
                wagers.append(
                    Wager(
                        hand=hand,
                        stack=stack,
                        seat=seat,
                        bet=bet.key,
                        stake=payout.stake,
                        returned=payout.returned,
                        commission=payout.commission,
                        held_before=stack.funds,
                    )
                )
    return wagers
