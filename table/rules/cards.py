"""Cards and what they count. A card is its rank then its suit: `AS`, `7H`, `TD`."""

from collections.abc import Iterable
from typing import Final, TypeAlias

Card: TypeAlias = str

RANKS: Final = "A23456789TJQK"
SUITS: Final = "SHDC"
DECK: Final[tuple[Card, ...]] = tuple(rank + suit for suit in SUITS for rank in RANKS)

VALUES: Final = dict(zip(RANKS, (1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0), strict=True))


def rank(card: Card) -> str:
    return card[0]


def value(card: Card) -> int:
    return VALUES[rank(card)]


def total(cards: Iterable[Card]) -> int:
    """The last digit of the cards' sum."""
    return sum([VALUES[card[0]] for card in cards]) % 10
