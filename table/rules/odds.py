"""Exact odds, from every hand that a full shoe can deal."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Final, TypeAlias

from table.rules.amounts import CHIP
from table.rules.bets import CLASSIC_BETS
from table.rules.cards import DECK, RANKS, SUITS, Card, total, value
from table.rules.hand import Hand, deal

_Start: TypeAlias = tuple[Card, Card]

_ONE_OF_EACH_RANK: Final = DECK[: len(RANKS)]
_ONE_OF_EACH_VALUE: Final = sorted({value(card): card for card in DECK}.values(), key=value)


@dataclass(frozen=True, slots=True)
class Odds:
    chance: Fraction
    """That the bet wins."""
    edge: Fraction
    """The share of a stake that the house keeps, on average."""


def odds(decks: int) -> dict[str, Odds]:
    hands = every_hand(decks)
    draws = hands.total()
    found = {}
    for key, bet in CLASSIC_BETS.items():
        outcomes = Counter[int]()
        for hand, ways in hands.items():
            outcomes[bet.odds(hand)] += ways
        won = sum(ways for pays, ways in outcomes.items() if pays > 0)
        returned = sum(ways * bet.payout(CHIP, pays).returned for pays, ways in outcomes.items())
        found[key] = Odds(Fraction(won, draws), 1 - Fraction(returned, draws * CHIP))
    return found


def every_hand(decks: int) -> Counter[Hand]:
    """How many ordered draws of six cards give each hand.

    One hand stands for all with the same totals, pairs and values of third cards. Suits are not
    told apart.
    """
    hands = Counter[Hand]()
    for (player, banker), rests in _openings(decks).items():
        for fifth, sixth in product(range(len(_ONE_OF_EACH_VALUE)), repeat=2):
            ways = sum(
                n * left[fifth] * (left[sixth] - (fifth == sixth)) for left, n in rests.items()
            )
            thirds = _ONE_OF_EACH_VALUE[fifth], _ONE_OF_EACH_VALUE[sixth]
            hands[deal((player[0], banker[0], player[1], banker[1], *thirds))] += ways
    return hands


def _openings(decks: int) -> dict[tuple[_Start, _Start], Counter[tuple[int, ...]]]:
    """For each kind of first four cards: what they leave of each value, and in how many ways."""
    kinds: dict[tuple[int, bool], _Start] = {}
    starts = {
        (a, b): kinds.setdefault((total((a, b)), a == b), (a, b))
        for a, b in combinations_with_replacement(_ONE_OF_EACH_RANK, 2)
    }
    of_a_rank = decks * len(SUITS)
    of_a_value = Counter(map(value, DECK * decks))
    full = [of_a_value[value(card)] for card in _ONE_OF_EACH_VALUE]
    openings: dict[tuple[_Start, _Start], Counter[tuple[int, ...]]] = defaultdict(Counter)
    for player, banker in product(starts, repeat=2):
        cards, left = player + banker, full.copy()
        # Two different ranks reach a side in either order.
        ways = len(set(player)) * len(set(banker))
        for place, card in enumerate(cards):
            ways *= of_a_rank - cards[:place].count(card)
            left[value(card)] -= 1
        openings[starts[player], starts[banker]][tuple(left)] += ways
    return openings
