"""Counting the ordered draws of six cards from any shoe, kind by kind.

Draws are of one kind when each side starts with the same total and the same sort of pair (none,
one rank, or one rank and suit), and the fifth and sixth cards have the same values. Nothing here
knows the chart or a bet.
"""

import struct
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import perm
from typing import Final, NamedTuple

from table.rules.cards import DECK, Card, rank, value
from table.rules.hand import MOST_CARDS

_VALUES: Final = range(10)
_CARDS_WORTH: Final = [[card for card in DECK if value(card) == worth] for worth in _VALUES]
_CELLS: Final = len(_VALUES) ** 2
_WORD: Final = 64


class _Pair(IntEnum):
    NONE = 0
    OF_A_RANK = 1
    PERFECT = 2


class _Start(NamedTuple):
    """A side's first two cards, by their values."""

    low: int
    high: int
    kind: int
    """Their total in the units, and their sort of pair in the tens."""


@cache
def _start(low: int, high: int, pair: _Pair = _Pair.NONE) -> _Start:
    return _Start(low, high, 10 * pair + (low + high) % 10)


@cache
def _start_of(a: Card, b: Card) -> _Start:
    low, high = sorted((value(a), value(b)))
    if rank(a) != rank(b):
        return _start(low, high)
    return _start(low, high, _Pair.PERFECT if a == b else _Pair.OF_A_RANK)


_STAND_INS: Final = {_start_of(*two).kind: two for two in combinations_with_replacement(DECK, 2)}
# Two starts are as likely one way round as the other, so both ways share a grid of counts, with a
# cell for each value of the fifth card and of the sixth.
_GRID_OF: Final = {
    kinds: grid
    for grid, two in enumerate(combinations_with_replacement(_STAND_INS, 2))
    for kinds in (two, two[::-1])
}


def one_of_each_kind() -> Iterator[tuple[tuple[Card, ...], int]]:
    """Six cards in the order of dealing, and the place in `count` of all draws like them."""
    lasts = [cards[0] for cards in _CARDS_WORTH]
    for kinds, grid in _GRID_OF.items():
        player, banker = (_STAND_INS[kind] for kind in kinds)
        for cell, (sixth, fifth) in enumerate(product(lasts, repeat=2)):
            yield (player[0], banker[0], player[1], banker[1], fifth, sixth), grid * _CELLS + cell


def count(cards: Counter[Card]) -> Sequence[int]:
    """How many ordered draws there are of each kind.

    A grid is held in one integer, with cells so wide that none carries into the next. So one
    multiplication and one addition do the work of a hundred.
    """
    by_value = [{card: cards[card] for card in alike} for alike in _CARDS_WORTH]
    counts = [sum(held.values()) for held in by_value]
    words = perm(sum(counts), MOST_CARDS).bit_length() // _WORD + 1
    last_two = _last_two(counts, words * _WORD)
    grids = [0] * (max(_GRID_OF.values()) + 1)
    for (one, other), ways in _openings(by_value, counts).items():
        either_way = 2 if one.kind == other.kind and one != other else 1
        grid = last_two[tuple(sorted((one.low, one.high, other.low, other.high)))]
        grids[_GRID_OF[one.kind, other.kind]] += either_way * ways * grid
    return _unpacked(grids, words)


def _openings(
    by_value: Sequence[dict[Card, int]], counts: Sequence[int]
) -> dict[tuple[_Start, _Start], int]:
    """Any two starts, once, with the draws of four cards that give Player one and Banker the other.

    Only a double, two cards of one value, can be a pair. So a double is counted first, by ranks
    and suits, and a mixed start after it by values alone.
    """
    doubles = {start: n for v in _VALUES for start, n in _doubles(v, by_value[v]).items()}
    mixed = {_start(a, b): 2 * counts[a] * counts[b] for a, b in combinations(_VALUES, 2)}
    openings: dict[tuple[_Start, _Start], int] = defaultdict(int)

    for (one, ways), (other, more) in combinations_with_replacement((doubles | mixed).items(), 2):
        if other in mixed:
            gone = one.low, one.high
            lows = counts[other.low] - gone.count(other.low)
            highs = counts[other.high] - gone.count(other.high)
            openings[one, other] = ways * 2 * lows * highs
        elif one.low != other.low:
            openings[one, other] = ways * more

    # Two doubles of one value compete for the very same cards.
    for worth, held in enumerate(by_value):
        for a, b in combinations_with_replacement(held, 2):
            if ways := perm(held[a], 2) if a == b else 2 * held[a] * held[b]:
                one, rest = _start_of(a, b), held.copy()
                rest[a] -= 1
                rest[b] -= 1
                for other, more in _doubles(worth, rest).items():
                    if one <= other:
                        openings[one, other] += ways * more
    return openings


def _doubles(worth: int, held: Mapping[Card, int]) -> dict[_Start, int]:
    """The ways to draw two of these cards, which all have one value."""
    ranks: dict[str, int] = defaultdict(int)
    for card, n in held.items():
        ranks[rank(card)] += n
    perfect = sum(perm(n, 2) for n in held.values())
    pairs = sum(perm(n, 2) for n in ranks.values())
    return {
        _start(worth, worth, _Pair.PERFECT): perfect,
        _start(worth, worth, _Pair.OF_A_RANK): pairs - perfect,
        _start(worth, worth): perm(sum(held.values()), 2) - pairs,
    }


def _last_two(counts: Sequence[int], width: int) -> dict[tuple[int, ...], int]:
    """For the values of any four cards, lowest first: the grid of ways to draw two more.

    That is the cards left along a row times the cards left down a column, less each card that
    would be drawn twice.
    """
    shifts = [(width * worth, width * worth * len(_VALUES)) for worth in _VALUES]
    row = sum(n << across for n, (across, _) in zip(counts, shifts, strict=True))
    column = sum(n << down for n, (_, down) in zip(counts, shifts, strict=True))
    twice = sum(n << sum(shift) for n, shift in zip(counts, shifts, strict=True))
    after: dict[tuple[int, ...], tuple[int, int, int]] = {(): (row * column - twice, row, column)}
    for size in range(1, 5):
        for dealt in combinations_with_replacement(_VALUES, size):
            # The same product with one card fewer, by shifts, which cost far less.
            (grid, row, column), (across, down) = after[dealt[:-1]], shifts[dealt[-1]]
            row, column = row - (1 << across), column - (1 << down)
            after[dealt] = grid - (row << down) - (column << across), row, column
    return {dealt: grid for dealt, (grid, _, _) in after.items() if len(dealt) == 4}


def _unpacked(grids: Sequence[int], words: int) -> Sequence[int]:
    """Every cell of every grid in turn. A cell is so many words wide: one, for a real shoe."""
    packed = b"".join(grid.to_bytes(_CELLS * words * _WORD // 8, "little") for grid in grids)
    parts = struct.unpack(f"<{len(grids) * _CELLS * words}Q", packed)
    cells: Sequence[int] = parts[words - 1 :: words]
    for word in reversed(range(words - 1)):
        cells = [high << _WORD | low for high, low in zip(cells, parts[word::words], strict=True)]
    return cells
