"""Exact odds for any cards, from the same `deal` and pay tables that settle bets.

One hand of each kind is dealt and settled, once. After that a shoe only has to be counted.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from threading import Lock
from typing import Final, TypeAlias

from table.rules import draws
from table.rules.amounts import CHIP
from table.rules.bets import BETS, PUSHES, Bet, Pays
from table.rules.cards import DECK, Card
from table.rules.hand import MOST_CARDS, Hand, Winner, deal
from table.rules.shoe import DECKS

_Ending: TypeAlias = tuple[Winner, tuple[Pays, ...]]
"""Who wins a hand, and what each bet in turn is paid."""

_WARMING_UP: Final = Lock()


@dataclass(frozen=True, slots=True)
class Odds:
    win: Fraction
    push: Fraction
    edge: Fraction
    """The share of a stake that the house keeps, on average."""


@dataclass(frozen=True, slots=True)
class Reckoning:
    outcomes: Mapping[Winner, int]
    """In ordered draws of six cards."""
    bets: Mapping[str, Odds]
    """By their names in the table of bets."""


def edge(name: str) -> Fraction:
    """The house's edge on this entry of the table of bets, in a fresh shoe."""
    return fresh().bets[name].edge


@cache
def edge_of(bet: Bet) -> Fraction:
    """As `edge`, for a bet that may be at an earlier price."""
    reckoning = fresh() if bet == BETS[bet.name] else _reckon(full_shoe(), (bet,))
    return reckoning.bets[bet.name].edge


@cache
def fresh() -> Reckoning:
    return reckon(full_shoe())


def full_shoe(decks: int = DECKS) -> Counter[Card]:
    return Counter(dict.fromkeys(DECK, decks))


def reckon(cards: Counter[Card]) -> Reckoning:
    """The odds of every bet on one hand, dealt from these cards in any order."""
    if strays := [card for card, n in cards.items() if card not in DECK or n < 0]:
        raise ValueError(f"A shoe cannot hold {cards[strays[0]]} of {strays[0]!r}.")
    if cards.total() < MOST_CARDS:
        raise ValueError(f"A hand may need {MOST_CARDS} cards, and there are {cards.total()}.")
    return _reckon(cards, tuple(BETS.values()))


def _reckon(cards: Counter[Card], bets: tuple[Bet, ...]) -> Reckoning:
    with _WARMING_UP:
        endings = _endings(bets)
    counted = draws.count(cards)
    outcomes = dict.fromkeys(Winner, 0)
    paid: list[dict[Pays, int]] = [defaultdict(int) for _ in bets]
    for (winner, payments), places in endings.items():
        ways = sum([counted[place] for place in places])
        outcomes[winner] += ways
        for tally, pays in zip(paid, payments, strict=True):
            tally[pays] += ways
    return Reckoning(
        outcomes, {bet.name: _odds(bet, tally) for bet, tally in zip(bets, paid, strict=True)}
    )


@lru_cache(maxsize=16)
def _endings(bets: tuple[Bet, ...]) -> dict[_Ending, list[int]]:
    """The warm-up: each way for a hand to end, with the places of the draws that end so."""
    hands: dict[Hand, list[int]] = defaultdict(list)
    for cards, place in draws.one_of_each_kind():
        hands[deal(cards)].append(place)
    endings: dict[_Ending, list[int]] = defaultdict(list)
    for hand, places in hands.items():
        endings[hand.winner, tuple(bet.odds(hand) for bet in bets)] += places
    return endings


def _odds(bet: Bet, paid: Mapping[Pays, int]) -> Odds:
    every = sum(paid.values())
    returned = sum(ways * bet.payout(CHIP, pays).returned for pays, ways in paid.items())
    return Odds(
        win=Fraction(sum(ways for pays, ways in paid.items() if pays > PUSHES), every),
        push=Fraction(paid.get(PUSHES, 0), every),
        edge=1 - Fraction(returned, every * CHIP),
    )
