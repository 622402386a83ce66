"""The dealer's drill: a hand to call and a bet to pay, leaning to what the trainee misses."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Final

from table.rules.amounts import CHIP
from table.rules.bets import CLASSIC_BETS, Bet, Payout
from table.rules.cards import DECK, total, value
from table.rules.hand import BANKER_DRAWS_AGAINST, MOST_CARDS, Hand, Side, deal
from table.rules.shoe import DECKS


@dataclass(frozen=True, slots=True)
class Cell:
    """A place on the chart. `against` is the value of Player's third card, for Banker's ruling."""

    side: Side
    total: int
    against: int | None = None

    @property
    def name(self) -> str:
        if self.side is Side.PLAYER:
            return f"player-{self.total}"
        return f"banker-{self.total}-{'stood' if self.against is None else self.against}"


CHART: Final = (
    *(Cell(Side.PLAYER, points) for points in BANKER_DRAWS_AGAINST),
    *(
        Cell(Side.BANKER, points, against)
        for points in BANKER_DRAWS_AGAINST
        for against in (None, *range(10))
    ),
)
NATURAL: Final = "natural"
# What can be practised. A natural has no cell, but is missed like one.
TOPICS: Final = frozenset({NATURAL, *(cell.name for cell in CHART)})

# Practice takes half of the hands when the trainee's weights add up to this.
HALF_PRACTICE_AT: Final = 6
MOST_PRACTICE: Final = 0.7
# A shoe alone deals a third of its hands as naturals, and some cells once in two hundred.
FROM_THE_CHART: Final = 0.5

LIMITS: Final = (5 * CHIP, 500 * CHIP)
ROUND_STAKES: Final = 0.75
# There is most to work out when a bet wins, and when it owes commission.
WINNING_WEIGHT: Final = 12
COMMISSION_WEIGHT: Final = 3

_SHOE: Final = DECK * DECKS


@dataclass(frozen=True, slots=True)
class Exercise:
    hand: Hand
    bet: Bet
    stake: int

    @property
    def payout(self) -> Payout:
        return self.bet.settle(self.stake, self.hand)


def cells(hand: Hand) -> tuple[Cell, ...]:
    """The cells that ruled this hand: Player's, then Banker's. A natural has none."""
    if any(map(hand.is_natural, Side)):
        return ()
    against = value(hand.player[2]) if hand.drew(Side.PLAYER) else None
    return (
        Cell(Side.PLAYER, total(hand.player[:2])),
        Cell(Side.BANKER, total(hand.banker[:2]), against),
    )


def topics(hand: Hand) -> list[str]:
    return [cell.name for cell in cells(hand)] or [NATURAL]


def exercise(chance: Random, weak: Mapping[str, int]) -> Exercise:
    """`weak` gives a positive weight to each of the `TOPICS` that needs practice."""
    topic = _topic(chance, weak)
    hand = hand_about(chance, topic) if topic else _any_hand(chance)
    bet = _bet(chance, hand)
    return Exercise(hand, bet, _stake(chance, bet))


def hand_about(chance: Random, topic: str) -> Hand:
    """Deal until the topic comes up, so that the hand is one that a real shoe gives."""
    if topic not in TOPICS:
        raise ValueError(f"The chart has no cell {topic!r}.")
    hand = _any_hand(chance)
    while topic not in topics(hand):
        hand = _any_hand(chance)
    return hand


def _any_hand(chance: Random) -> Hand:
    return deal(chance.sample(_SHOE, MOST_CARDS))


def _topic(chance: Random, weak: Mapping[str, int]) -> str | None:
    need = sum(weak.values())
    if chance.random() < min(need / (need + HALF_PRACTICE_AT), MOST_PRACTICE):
        return chance.choices(list(weak), list(weak.values()))[0]
    return chance.choice(CHART).name if chance.random() < FROM_THE_CHART else None


def _bet(chance: Random, hand: Hand) -> Bet:
    bets = list(CLASSIC_BETS.values())
    weights = [
        (WINNING_WEIGHT if bet.wins(hand) else 1)
        * (COMMISSION_WEIGHT if bet.commission_percent else 1)
        for bet in bets
    ]
    return chance.choices(bets, weights)[0]


def _stake(chance: Random, bet: Bet) -> int:
    least, most = bet.limits(*LIMITS)
    if chance.random() < ROUND_STAKES:
        return chance.randrange(5 * CHIP, most + 1, 5 * CHIP)
    return chance.randrange(least, most // 5 + 1, CHIP)
