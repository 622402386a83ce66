"""Settled hands, and the roads that they draw."""

from collections.abc import Collection, Mapping, Sequence
from typing import Final

import msgspec

from table.models import Hand, Terms, Wager
from table.models.hands import Played
from table.play.public import events, parts
from table.play.state import TableState
from table.play.store import rows
from table.rules import roads as road_rules
from table.rules.cards import Card
from table.rules.hand import Side, Winner
from table.rules.seats import base_dealer

LAST_WAGERS: Final = """
    SELECT stack_id, number, player, banker, table_action.id, bet, stake, returned, commission
    FROM (
        SELECT stack_id, max(hand_id) AS hand_id FROM table_wager
        WHERE stack_id IN {stacks} GROUP BY stack_id
    ) AS latest
    JOIN table_wager USING (stack_id, hand_id)
    JOIN table_hand ON hand_id = table_hand.id
    LEFT JOIN table_action ON reversed_hand_id = hand_id
    ORDER BY table_wager.id
"""


def result(hand: Hand, wagers: Sequence[Wager]) -> parts.Result:
    """Of a hand that is stored."""
    tags = {wager.seat: wager.stack.guest_id for wager in wagers}
    return _result(hand, msgspec.convert(hand.terms, Terms), wagers, tags)


def settlement(table: TableState, hand: Hand, wagers: Sequence[Wager]) -> events.HandSettled:
    """Of the hand on the felt."""
    tags = {seat: stack.guest_id for seat, stack in table.seats.items()}
    paid = _result(hand, table.terms, wagers, tags)
    return events.HandSettled(**msgspec.structs.asdict(paid), marks=newest_marks(table.hands))


def _result(
    hand: Hand, terms: Terms, wagers: Sequence[Wager], tags: Mapping[int, int]
) -> parts.Result:
    """Where commission goes into boxes, `returned` is the win in full and `owed` is the box's."""
    boxed, cards = terms.commission_boxes, hand.cards
    return parts.Result(
        *_played(hand),
        player_total=cards.total(Side.PLAYER),
        banker_total=cards.total(Side.BANKER),
        winning_bets=[key for key, bet in terms.bets.items() if bet.wins(cards)],
        payouts=[
            parts.Payout(
                seat=wager.seat,
                tag=tags[wager.seat],
                bet=wager.bet,
                stake=wager.stake,
                returned=wager.returned + (wager.commission if boxed else 0),
                owed=wager.commission if boxed else 0,
                commission=wager.commission,
                dealer=base_dealer(wager.seat),
            )
            for wager in wagers
        ],
    )


def last_played(stack_ids: Collection[int]) -> dict[int, parts.OwnHand]:
    """By stack: the latest settled hand that it had a bet on, with those bets."""
    played: dict[int, parts.OwnHand] = {}
    found = rows.select(LAST_WAGERS.format(stacks=rows.among(stack_ids))) if stack_ids else []
    for stack_id, number, player, banker, reversal, *wager in found:
        hand = _played(Played.read(number, player, banker))
        own = played.setdefault(stack_id, parts.OwnHand(*hand, reversed=bool(reversal), bets=[]))
        own.bets.append(parts.OwnWager(*wager))
    return played


def roads(records: Sequence[Played], shown: slice = road_rules.EVERY_MARK) -> parts.Roads:
    hands = [record.cards for record in records]
    return parts.Roads(
        bead=[
            parts.Bead(*_played(records[index]), *road_rules.bead_cell(index))
            for index in range(len(records))[shown]
        ],
        big=road_rules.big_road(hands)[shown],
        **road_rules.derived_roads(hands, shown),
        ask={side: road_rules.ask(hands, side) for side in Side},
        counts=road_rules.counts(hands),
    )


def big_road(records: Sequence[Hand | Played]) -> list[road_rules.BigMark]:
    return road_rules.big_road([record.cards for record in records])


def newest_marks(records: Sequence[Played]) -> parts.Roads:
    """`roads`, each cut to its last mark: one hand adds or changes no other."""
    return roads(records, slice(-1, None))


def _played(
    hand: Hand | Played,
) -> tuple[int, tuple[Card, ...], tuple[Card, ...], Winner, tuple[Side, ...]]:
    """The fields of `parts.Played`, with which each of its subclasses begins."""
    cards = hand.cards
    return hand.number, cards.player, cards.banker, cards.winner, cards.pairs
