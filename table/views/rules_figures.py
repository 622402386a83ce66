"""Every figure and picture on the rules page, worked out by the rules themselves."""

from fractions import Fraction
from functools import cache
from random import Random
from typing import Any, Final

from table.rules import fairness, roads, shoe
from table.rules.amounts import CHIP, in_chips
from table.rules.bets import BETS, CLASSIC_BETS, GAME_LABELS, Bet, Game
from table.rules.cards import DECK, Card, total
from table.rules.drill import cells
from table.rules.hand import Hand, Side, deal
from table.rules.odds import Odds, fresh
from table.rules.seats import SEATS, base_dealer

EXAMPLE: Final = deal(("4H", "3C", "JS", "TD", "2C", "5H"))
FIRST_CARD: Final = "7D"
STAKE: Final = 10 * CHIP
LARGE_STAKE: Final = 100 * CHIP

# On the 420 by 270 drawing of the table: down the left, along the bottom, up the right.
SEAT_PLACES: Final = (
    *((46, 92), (30, 142), (50, 192), (106, 230), (174, 236)),
    *((246, 236), (314, 230), (370, 192), (390, 142), (374, 92)),
)

# This shoe opens with ties, pairs and a dragon tail.
ROADS_SEED: Final = 593
ROADS_HANDS: Final = 36


@cache
def figures() -> dict[str, Any]:
    exact = fresh().bets
    tie, banker = CLASSIC_BETS["tie"], CLASSIC_BETS["banker"]
    return {
        "natural": {"player": _side("9D", "KS"), "banker": _side("2H", "3S")},
        "steps": [_showing(*counts) for counts in ((2, 2), (3, 2), (3, 3))],
        "example_cells": " ".join(cell.name for cell in cells(EXAMPLE)),
        "bets": {key: _terms(bet, exact[key]) for key, bet in CLASSIC_BETS.items()},
        "other_bets": [
            _pay_table(bet, exact[name]) for name, bet in BETS.items() if name not in CLASSIC_BETS
        ],
        "tie_chips": range(int(tie.pays)),
        "commission": _paid(banker, LARGE_STAKE),
        "least_commission": _paid(banker, CHIP),
        "seats": [
            {"number": seat, "x": x, "y": y, "dealer": base_dealer(seat)}
            for seat, (x, y) in zip(SEATS, SEAT_PLACES, strict=True)
        ],
        "shoe": {
            "decks": shoe.DECKS,
            "cards": shoe.DECKS * len(DECK),
            "first": FIRST_CARD,
            "burned": range(shoe.Shoe((FIRST_CARD,)).burned),
            "behind": shoe.BEHIND_CUT_CARD,
        },
        "roads": _roads(),
    }


def _side(*cards: Card) -> dict[str, Any]:
    return {"cards": cards, "total": total(cards)}


def _showing(player: int, banker: int) -> dict[str, Any]:
    return {
        Side.PLAYER: _side(*EXAMPLE.player[:player]),
        Side.BANKER: _side(*EXAMPLE.banker[:banker]),
    }


def _paid(bet: Bet, stake: int) -> dict[str, str]:
    payout = bet.payout(stake, bet.pays)
    return {
        "stake": in_chips(stake),
        "won": in_chips(payout.won),
        "commission": in_chips(payout.commission),
        "winnings": in_chips(payout.returned - stake),
        "returned": in_chips(payout.returned),
    }


def _terms(bet: Bet, exact: Odds) -> dict[str, Any]:
    return {
        "key": bet.key,
        "label": bet.label,
        "to": bet.pays,
        "for": bet.pays + 1,
        "percent": bet.commission_percent,
        "chance": _percent(exact.win),
        "edge": _percent(exact.edge),
        **_paid(bet, STAKE),
    }


def _pay_table(bet: Bet, exact: Odds) -> dict[str, Any]:
    lines = sorted(bet.lines, key=lambda line: line.pays, reverse=True)
    return {
        "label": bet.label,
        "game": None if bet.game is Game.STANDARD else GAME_LABELS[bet.game],
        "lines": [
            {"when": line.when, "to": f"{float(line.pays):g}" if line.pays else None}
            for line in lines
        ],
        "percent": bet.commission_percent,
        "chance": _percent(exact.win),
        "edge": _percent(exact.edge),
    }


def _percent(share: Fraction) -> str:
    return f"{float(share * 100):.2f}"


def _roads() -> dict[str, Any]:
    dealt = fairness.shuffled(Random(ROADS_SEED).randbytes(fairness.SEED_BYTES), [], None)[0]
    hands: list[Hand] = []
    for _ in range(ROADS_HANDS):
        hands.append(dealt.hand_at(dealt.first_position + sum(hand.size for hand in hands)))
    places = map(roads.bead_cell, range(ROADS_HANDS))
    return {
        "bead": [
            {"col": col, "row": row, "winner": hand.winner, "pairs": hand.pairs}
            for (col, row), hand in zip(places, hands, strict=True)
        ],
        "big": roads.big_road(hands),
        **roads.derived_roads(hands),
    }
