"""Settled hands, and the roads that they draw."""

from collections.abc import Collection, Sequence
from dataclasses import asdict

import msgspec
from django.db.models import F, Max

from table.models import Hand, Stack, Terms, Wager
from table.models.hands import Played
from table.play.locked import Message
from table.rules import roads as road_rules
from table.rules.hand import Side
from table.rules.seats import base_dealer


def result(hand: Hand, wagers: Sequence[Wager]) -> Message:
    """Where commission goes into boxes, `returned` is the win in full and `owed` is the box's."""
    boxed = hand.terms.get("commission_boxes")
    return {
        **_cards_of(hand),
        "player_total": hand.cards.total(Side.PLAYER),
        "banker_total": hand.cards.total(Side.BANKER),
        "winning_bets": [
            key
            for key, bet in msgspec.convert(hand.terms, Terms).bets.items()
            if bet.wins(hand.cards)
        ],
        "payouts": [
            {
                "seat": wager.seat,
                "tag": wager.stack.guest_id,
                "bet": wager.bet,
                "stake": wager.stake,
                "returned": wager.returned + (wager.commission if boxed else 0),
                "owed": wager.commission if boxed else 0,
                "commission": wager.commission,
                "dealer": base_dealer(wager.seat),
            }
            for wager in wagers
        ],
    }


def last_played(stacks: Collection[Stack]) -> dict[int, Message]:
    """By stack: the latest settled hand that it had a bet on, with those bets."""
    latest = Wager.objects.filter(stack__in=stacks).values_list("stack").annotate(Max("hand"))
    if not (hand_of := dict(latest)):
        return {}
    wagers = (
        Wager.objects.filter(hand__in=hand_of.values(), stack__in=hand_of)
        .select_related("hand")
        .defer("hand__terms")
        .annotate(reversal=F("hand__reversal"))
        .order_by("id")
    )
    played: dict[int, Message] = {}
    for wager in wagers:
        if wager.hand_id == hand_of[wager.stack_id]:
            hand = {**_cards_of(wager.hand), "reversed": bool(wager.reversal), "bets": []}
            played.setdefault(wager.stack_id, hand)["bets"].append(wager.outcome)
    return played


def roads(records: Sequence[Played], shown: slice = road_rules.EVERY_MARK) -> Message:
    hands = [record.cards for record in records]
    beads = []
    for index in range(len(records))[shown]:
        col, row = road_rules.bead_cell(index)
        beads.append({"col": col, "row": row, **_cards_of(records[index])})
    return {
        "bead": beads,
        "big": msgspec.to_builtins(road_rules.big_road(hands)[shown]),
        **msgspec.to_builtins(road_rules.derived_roads(hands, shown)),
        "ask": {side.value: road_rules.ask(hands, side) for side in Side},
        "counts": road_rules.counts(hands),
    }


def big_road(records: Sequence[Hand]) -> list[Message]:
    return [asdict(mark) for mark in road_rules.big_road([record.cards for record in records])]


def newest_marks(records: Sequence[Played]) -> Message:
    """`roads`, each cut to its last mark: one hand adds or changes no other."""
    return roads(records, slice(-1, None))


def _cards_of(hand: Hand | Played) -> Message:
    return {
        "hand": hand.number,
        "player": hand.cards.player,
        "banker": hand.cards.banker,
        "winner": hand.cards.winner.value,
        "pairs": hand.cards.pairs,
    }
