"""Exact odds for any cards, from the same `deal` and pay tables that settle bets.

Every ordered draw of six cards is counted, in kinds. Hands are of one kind when each side has the
same two-card total, the same sort of pair (none, one rank, or one rank and suit) and a third card
of the same value. One hand of each kind is dealt and settled, once; after that a shoe only has to
be counted. A pay line may look at anything that follows from the kind, and the tests hold every
bet to that.

The hundred ways on from four cards, by the values of the fifth and sixth, are counted side by side
in one integer: a *grid* of ten by ten cells, each so wide that it never carries into the next.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product
from math import perm
from threading import Lock
from typing import Final, NamedTuple, TypeAlias

from table.rules.amounts import CHIP
from table.rules.bets import BETS, PUSHES, Bet, Pays
from table.rules.cards import DECK, Card, rank, value
from table.rules.hand import MOST_CARDS, Hand, Winner, deal
from table.rules.shoe import DECKS

_VALUES: Final = range(10)
_CARDS_WORTH: Final = [[card for card in DECK if value(card) == worth] for worth in _VALUES]
_WORD: Final = 64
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


_Kind: TypeAlias = tuple[int, bool, bool]


class _Start(NamedTuple):
    """A side's first two cards, by their values."""

    low: int
    high: int
    pair: bool = False
    perfect: bool = False

    @property
    def kind(self) -> _Kind:
        return (self.low + self.high) % 10, self.pair, self.perfect


class _Ending(NamedTuple):
    """One way for a hand to leave the layout, and the draws that end so."""

    winner: Winner
    pays: tuple[Pays, ...]
    """For each bet in turn."""
    cells: Mapping[tuple[_Kind, _Kind], int]
    """For Player's and Banker's starts, a mask over their grid."""


def edge(name: str) -> Fraction:
    """The house's edge on this entry of the table of bets, in a fresh shoe."""
    return fresh().bets[name].edge


@cache
def fresh() -> Reckoning:
    return reckon(full_shoe())


def full_shoe(decks: int = DECKS) -> Counter[Card]:
    return Counter(dict.fromkeys(DECK, decks))


def reckon(cards: Counter[Card]) -> Reckoning:
    """The odds of every bet on one hand, dealt from these cards in any order."""
    if strays := [card for card, n in cards.items() if card not in DECK or n < 0]:
        raise ValueError(f"A shoe cannot hold {cards[strays[0]]} of {strays[0]!r}.")
    draws = perm(cards.total(), MOST_CARDS)
    if not draws:
        raise ValueError(f"A hand may need {MOST_CARDS} cards, and there are {cards.total()}.")
    # In whole words, so that every real shoe shares one warm-up.
    width = _WORD * (draws.bit_length() // _WORD + 1)
    bets = tuple(BETS.values())
    with _WARMING_UP:
        endings = _endings(bets, width)
    grids = _grids(cards, width)
    outcomes = dict.fromkeys(Winner, 0)
    paid: list[dict[Pays, int]] = [defaultdict(int) for _ in bets]
    for ending in endings:
        grid = sum(grids[starts] & mask for starts, mask in ending.cells.items())
        # As casting out nines adds up a number's digits, this adds up a grid's cells.
        ways = grid % (2**width - 1)
        outcomes[ending.winner] += ways
        for tally, pays in zip(paid, ending.pays, strict=True):
            tally[pays] += ways
    return Reckoning(
        outcomes, {bet.name: _odds(bet, tally) for bet, tally in zip(bets, paid, strict=True)}
    )


def _odds(bet: Bet, paid: Mapping[Pays, int]) -> Odds:
    draws = sum(paid.values())
    returned = sum(ways * bet.payout(CHIP, pays).returned for pays, ways in paid.items())
    return Odds(
        win=Fraction(sum(ways for pays, ways in paid.items() if pays > PUSHES), draws),
        push=Fraction(paid.get(PUSHES, 0), draws),
        edge=1 - Fraction(returned, draws * CHIP),
    )


@lru_cache(maxsize=2)
def _endings(bets: tuple[Bet, ...], width: int) -> list[_Ending]:
    """The warm-up: deal and settle one hand of every kind."""
    stand_ins = {_start(*two).kind: two for two in combinations_with_replacement(DECK, 2)}
    thirds = [cards[0] for cards in _CARDS_WORTH]
    endings: dict[tuple[Winner, tuple[Pays, ...]], dict[tuple[_Kind, _Kind], int]]
    endings = defaultdict(lambda: defaultdict(int))
    for starts in product(stand_ins, repeat=2):
        player, banker = (stand_ins[kind] for kind in starts)
        hands: dict[Hand, int] = defaultdict(int)
        for fifth, sixth in product(_VALUES, repeat=2):
            hand = deal((player[0], banker[0], player[1], banker[1], thirds[fifth], thirds[sixth]))
            hands[hand] |= (2**width - 1) * _cell(fifth, sixth, width)
        for hand, mask in hands.items():
            endings[hand.winner, tuple(bet.odds(hand) for bet in bets)][starts] |= mask
    return [_Ending(winner, pays, cells) for (winner, pays), cells in endings.items()]


def _cell(fifth: int, sixth: int, width: int) -> int:
    """The grid that has 1 in this cell."""
    return 1 << width * (fifth + len(_VALUES) * sixth)


def _grids(cards: Counter[Card], width: int) -> dict[tuple[_Kind, _Kind], int]:
    """For each kind of start on each side, the draws of six cards that begin so."""
    counts = [sum(cards[card] for card in alike) for alike in _CARDS_WORTH]
    # What one card of each value adds as the fifth, as the sixth, and if it could be both.
    roles = [[_cell(v, 0, width), _cell(0, v, width), _cell(v, v, width)] for v in _VALUES]
    full = [sum(n * role[i] for n, role in zip(counts, roles, strict=True)) for i in range(3)]

    @cache
    def ways_on(*dealt: int) -> int:
        fifths, sixths, both = full
        for as_fifth, as_sixth, as_both in (roles[worth] for worth in dealt):
            fifths, sixths, both = fifths - as_fifth, sixths - as_sixth, both - as_both
        return fifths * sixths - both

    grids: dict[tuple[_Kind, _Kind], int] = defaultdict(int)
    for player, banker, ways in _openings(cards, counts):
        if ways:
            dealt = sorted((player.low, player.high, banker.low, banker.high))
            grids[player.kind, banker.kind] += ways * ways_on(*dealt)
    return grids


def _openings(cards: Counter[Card], counts: list[int]) -> Iterator[tuple[_Start, _Start, int]]:
    """Player's start, Banker's, and in how many ways four cards give them.

    Only a double, two cards of one value, can be a pair. So a double is counted first, by ranks
    and suits, and a mixed start after it by values alone.
    """
    by_value = [{card: cards[card] for card in alike} for alike in _CARDS_WORTH]
    doubles = {start: n for v in _VALUES for start, n in _doubles(v, by_value[v]).items()}
    mixed = {_Start(a, b): 2 * counts[a] * counts[b] for a, b in combinations(_VALUES, 2)}

    for first, ways in (doubles | mixed).items():
        left = counts.copy()
        left[first.low] -= 1
        left[first.high] -= 1
        for second in mixed:
            both = ways * 2 * left[second.low] * left[second.high]
            yield first, second, both
            if first in doubles:
                yield second, first, both

    for first, second in product(doubles, repeat=2):
        if first.low != second.low:
            yield first, second, doubles[first] * doubles[second]

    for worth, held in enumerate(by_value):
        for a, b in combinations_with_replacement(held, 2):
            if ways := perm(held[a], 2) if a == b else 2 * held[a] * held[b]:
                rest = held.copy()
                rest[a] -= 1
                rest[b] -= 1
                for second, more in _doubles(worth, rest).items():
                    yield _start(a, b), second, ways * more


def _doubles(worth: int, held: Mapping[Card, int]) -> dict[_Start, int]:
    """The ways to draw two of these cards, which all have one value."""
    ranks: dict[str, int] = defaultdict(int)
    for card, n in held.items():
        ranks[rank(card)] += n
    perfect = sum(perm(n, 2) for n in held.values())
    pairs = sum(perm(n, 2) for n in ranks.values())
    return {
        _Start(worth, worth, pair=True, perfect=True): perfect,
        _Start(worth, worth, pair=True): pairs - perfect,
        _Start(worth, worth): perm(sum(held.values()), 2) - pairs,
    }


def _start(a: Card, b: Card) -> _Start:
    low, high = sorted((value(a), value(b)))
    return _Start(low, high, pair=rank(a) == rank(b), perfect=a == b)
