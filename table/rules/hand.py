"""One hand: the third-card chart, and who wins."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Final

from table.rules.cards import Card, rank, total, value

MOST_CARDS: Final = 6
NATURALS: Final = {8, 9}
DRAWS_ON: Final = {0, 1, 2, 3, 4, 5}

# Banker's total, and the values of Player's third card against which Banker draws.
BANKER_DRAWS_AGAINST: Final[dict[int, set[int]]] = {
    0: {0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
    1: {0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
    2: {0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
    3: {0, 1, 2, 3, 4, 5, 6, 7, 9},
    4: {2, 3, 4, 5, 6, 7},
    5: {4, 5, 6, 7},
    6: {6, 7},
    7: set(),
}


class Side(StrEnum):
    PLAYER = "player"
    BANKER = "banker"

    @property
    def other(self) -> "Side":
        return Side.BANKER if self is Side.PLAYER else Side.PLAYER


class Winner(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"


class OutOfCards(Exception):
    """The cards ran out before the hand was finished."""


def player_draws(player_total: int) -> bool:
    return player_total in DRAWS_ON


def banker_draws(banker_total: int, player_third: int | None) -> bool:
    """`player_third` is the value of Player's third card, or None if Player stood."""
    if player_third is None:
        return banker_total in DRAWS_ON
    return player_third in BANKER_DRAWS_AGAINST[banker_total]


@dataclass(frozen=True)
class Hand:
    """A finished hand. What the roads ask of it again after every later hand is kept."""

    player: tuple[Card, ...]
    banker: tuple[Card, ...]

    def cards(self, side: Side) -> tuple[Card, ...]:
        return self.player if side is Side.PLAYER else self.banker

    def total(self, side: Side) -> int:
        return total(self.cards(side))

    def is_natural(self, side: Side) -> bool:
        return total(self.cards(side)[:2]) in NATURALS

    def drew(self, side: Side) -> bool:
        return len(self.cards(side)) == 3

    @property
    def size(self) -> int:
        return len(self.player) + len(self.banker)

    @cached_property
    def has_natural(self) -> bool:
        return any(map(self.is_natural, Side))

    @cached_property
    def pairs(self) -> tuple[Side, ...]:
        """The sides whose first two cards have one rank."""
        return tuple(s for s in Side if rank(self.cards(s)[0]) == rank(self.cards(s)[1]))

    @property
    def has_perfect_pair(self) -> bool:
        return self.player[0] == self.player[1] or self.banker[0] == self.banker[1]

    @cached_property
    def winner(self) -> Winner:
        player, banker = total(self.player), total(self.banker)
        if player == banker:
            return Winner.TIE
        return Winner.PLAYER if player > banker else Winner.BANKER

    @cached_property
    def won_by(self) -> Side | None:
        return None if self.winner is Winner.TIE else Side(self.winner)

    @cached_property
    def turning_order(self) -> tuple[tuple[Side, int], ...]:
        """Each card's side and index, in the order in which they are turned face up."""
        first = ((side, index) for side in Side for index in (0, 1))
        return (*first, *((side, 2) for side in Side if self.drew(side)))


def deal(cards: Iterable[Card]) -> Hand:
    """Deal one hand from the front of `cards`, taking only what the chart asks for."""
    shoe = iter(cards)
    try:
        player, banker = [next(shoe)], [next(shoe)]
        player.append(next(shoe))
        banker.append(next(shoe))
        if total(player) not in NATURALS and total(banker) not in NATURALS:
            player_third = None
            if player_draws(total(player)):
                player.append(next(shoe))
                player_third = value(player[2])
            if banker_draws(total(banker), player_third):
                banker.append(next(shoe))
    except StopIteration:
        raise OutOfCards from None
    return Hand(tuple(player), tuple(banker))
