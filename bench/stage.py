"""Opens the benchmark's tables and gives them a past, in the database that the environment names.

    python bench/stage.py TABLES PACE HISTORY [SLUG OF A TABLE FOR WARMING UP]...

A checkout that is measured is staged by its own copy of this file.
"""

import os
import sys
from datetime import timedelta
from random import Random
from typing import Final

import django
import msgspec

os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
django.setup()

from django.db import transaction  # noqa: E402

from table.models import Entry, Guest, Hand, Shoe, Squeeze, Table, Wager  # noqa: E402
from table.play import pit  # noqa: E402
from table.play.changes import changing  # noqa: E402
from table.play.chips import ledger  # noqa: E402
from table.play.hand import shuffling  # noqa: E402
from table.play.state import StackState, TableState  # noqa: E402
from table.play.store import loading  # noqa: E402
from table.rules import fairness  # noqa: E402
from table.rules.amounts import CHIP  # noqa: E402
from table.rules.seats import SEATS  # noqa: E402

STACK: Final = 1_000_000
BETTORS_IN_HISTORY: Final = 3
A_HAND_TAKES: Final = timedelta(seconds=30)
# The roads cost more as a shoe fills, so tables start all through one, but short of its end.
HANDS_INTO_A_SHOE: Final = range(1, 66)


def open_table(slug: str, pace: float, history: int, hands_into_shoe: int) -> None:
    """With a stack for each guest who was enrolled for it, and `history` hands of their bets."""
    chance = Random(slug)
    settings = {"pace": pace, "squeeze": Squeeze.OFF, "stack": STACK, "listed": False}
    row = pit.open_table(Table(slug=slug, **settings), chance=chance)
    with changing(row.pk, chance=chance) as table:
        now = table.now
        table.now -= A_HAND_TAKES * (history + 200)
        guests = Guest.objects.filter(name__startswith=f"{slug} ")
        stacks = [loading.stack(table, guest)[0] for guest in guests]
        for stack in stacks:
            ledger.move(table, stack, Entry.Kind.FIRST_STACK, STACK * CHIP)
        while table.round.hand <= history:
            deal(table, stacks, sys.maxsize)
            table.round.shoe.end(Shoe.Ending.LAST_HAND)
            number = table.round.shoe.number + 1
            table.round.shoe = shuffling.commit_to(row, number, table.now, chance)
        deal(table, [], hands_into_shoe)
        table.now = now


def deal(table: TableState, stacks: list[StackState], most: int) -> None:
    """Cut the table's new shoe and record its hands, a shoe at a time and with no events."""
    round_, shoe = table.round, table.round.shoe
    order, cut = fairness.shuffled(bytes.fromhex(shoe.secret_seed), [], None)
    shoe.seal(order, [], cut, None)
    round_.position = order.first_position
    hands: list[Hand] = []
    while len(hands) < most and not (hands and order.is_last_hand(hands[-1].position)):
        cards = order.hand_at(round_.position)
        table.now += A_HAND_TAKES
        hands.append(
            Hand(
                table=table.row,
                number=round_.hand,
                shoe=shoe,
                position=round_.position,
                player=" ".join(cards.player),
                banker=" ".join(cards.banker),
                winner=cards.winner.value,
                terms=msgspec.to_builtins(round_.terms),
                settled_at=table.now,
            )
        )
        round_.hand += 1
        round_.position += cards.size
    Hand.objects.bulk_create(hands)
    for hand in hands if stacks else ():
        table.now = hand.settled_at
        bettors = table.chance.sample([*zip(SEATS, stacks, strict=True)], BETTORS_IN_HISTORY)
        ledger.post(table, [wager(table, hand, seat, stack) for seat, stack in bettors])


def wager(table: TableState, hand: Hand, seat: int, stack: StackState) -> Wager:
    bet, stake = table.chance.choice(["banker", "banker", "player", "player", "tie"]), 10 * CHIP
    payout = table.terms.bets[bet].settle(stake, hand.cards)
    stack.chips -= stake
    return Wager(
        hand=hand,
        stack_id=stack.pk,
        seat=seat,
        bet=bet,
        stake=stake,
        returned=payout.returned,
        commission=payout.commission,
        held_before=stack.chips + stake,
    )


@transaction.atomic
def main(tables: int, pace: float, history: int, warm_ups: list[str]) -> None:
    for number in range(tables):
        # A stride that spreads any number of tables evenly, and puts the first near the start.
        depth = HANDS_INTO_A_SHOE[(10 + number * 27) % len(HANDS_INTO_A_SHOE)]
        open_table(f"table-{number}", pace, history, depth)
    for slug in warm_ups:
        open_table(slug, 0, 0, 1)


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
