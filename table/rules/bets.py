"""The table of bets. Settlement, odds, limits, labels and forms all follow from it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Final, TypeAlias

from table.rules.amounts import CHIP
from table.rules.hand import Hand, Side, Winner

Pays: TypeAlias = int | Fraction
"""So many to 1. Any fraction comes to whole hundredths on a stake of whole chips."""

LOSES: Final = -1
PUSHES: Final = 0


class Game(StrEnum):
    STANDARD = "standard"
    NO_COMMISSION = "no_commission"
    EZ = "ez"


GAME_LABELS: Final = {Game.STANDARD: "Standard", Game.NO_COMMISSION: "No commission", Game.EZ: "EZ"}


@dataclass(frozen=True, slots=True)
class Payout:
    stake: int
    won: int
    """Before commission. A lost stake is negative and a push is 0."""
    commission: int

    @property
    def returned(self) -> int:
        """What goes back to the stack, with the stake."""
        return self.stake + self.won - self.commission


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a bet's pay table."""

    when: str
    pays: Pays
    holds: Callable[[Hand], bool]
    """For exact odds it may go by each side's two-card total, its sort of pair and the value of its
    third card, and whatever follows from those. The tests hold every line to that."""
    key: str = "wins"
    """Its name in a kept price. Old hands are settled again by it, so only `pays` may change."""


@dataclass(frozen=True, slots=True)
class Bet:
    key: str
    label: str
    lines: tuple[Line, ...]
    """The first that holds is paid, and with none the bet loses. The last is the usual win."""
    side: Side | None = None
    """The side that a main bet backs. Main bets go by the table's limits."""
    commission_percent: int = 0
    game: Game = Game.STANDARD
    """In any other game, this entry stands in for the standard one with its key."""
    optional: bool = False
    """A side bet that a table offers only if its host says so."""

    @property
    def name(self) -> str:
        return self.key if self.game is Game.STANDARD else f"{self.key}_{self.game}"

    @property
    def pays(self) -> Pays:
        return self.lines[-1].pays

    def odds(self, hand: Hand) -> Pays:
        """What each chip staked gains or loses on this hand, before commission."""
        return next((line.pays for line in self.lines if line.holds(hand)), LOSES)

    def wins(self, hand: Hand) -> bool:
        return self.odds(hand) > 0

    def settle(self, stake: int, hand: Hand) -> Payout:
        return self.payout(stake, self.odds(hand))

    def payout(self, stake: int, odds: Pays) -> Payout:
        won = int(stake * odds)
        return Payout(stake, won, max(won, 0) * self.commission_percent // 100)

    def limits(self, minimum: int, maximum: int) -> tuple[int, int]:
        """The least and most on this bet, at a table with these limits on its main bets."""
        if self.side:
            return minimum, maximum
        return CHIP, max(maximum // 5 // CHIP, 1) * CHIP


def _won(side: Side, total: int | None = None, cards: int | None = None) -> Callable[[Hand], bool]:
    return lambda hand: (
        hand.winner.value == side.value
        and total in (None, hand.total(side))
        and cards in (None, len(hand.cards(side)))
    )


def _tied(hand: Hand) -> bool:
    return hand.winner is Winner.TIE


def _paired(side: Side) -> tuple[Line, ...]:
    return (Line("Its first two cards have one rank", 11, lambda hand: side in hand.pairs),)


def _bonus(side: Side) -> tuple[Line, ...]:
    def by(points: int) -> Callable[[Hand], bool]:
        return lambda hand: (
            not hand.is_natural(side) and hand.total(side) - hand.total(side.other) == points
        )

    return (
        Line("Wins by 9, without a natural", 30, by(9), "by_9"),
        Line("Wins by 8, without a natural", 10, by(8), "by_8"),
        Line("Wins by 7, without a natural", 6, by(7), "by_7"),
        Line("Wins by 6, without a natural", 4, by(6), "by_6"),
        Line("Wins by 5, without a natural", 2, by(5), "by_5"),
        Line("Wins by 4, without a natural", 1, by(4), "by_4"),
        Line("Naturals tie", PUSHES, lambda hand: _tied(hand) and hand.is_natural(side), "tie"),
        Line("Wins with a natural", 1, lambda hand: _won(side)(hand) and hand.is_natural(side)),
    )


def _side_bet(key: str, label: str, *lines: Line) -> Bet:
    return Bet(key, label, lines, optional=True)


PLAYER, BANKER = Side.PLAYER, Side.BANKER
_TIE_PUSHES: Final = Line("Tie hand", PUSHES, _tied, "tie")
_BANKER_WINS: Final = Line("Banker wins", 1, _won(BANKER))
_THREE_CARD_7: Final = "Banker wins with a three-card 7"

BETS: Final = {
    bet.name: bet
    for bet in (
        Bet("player", "Player", (_TIE_PUSHES, Line("Player wins", 1, _won(PLAYER))), PLAYER),
        Bet("banker", "Banker", (_TIE_PUSHES, _BANKER_WINS), BANKER, commission_percent=5),
        Bet("tie", "Tie", (Line("Tie hand", 8, _tied),)),
        Bet("player_pair", "Player pair", _paired(PLAYER)),
        Bet("banker_pair", "Banker pair", _paired(BANKER)),
        Bet(
            "banker",
            "Banker",
            (
                _TIE_PUSHES,
                Line("Banker wins with 6", Fraction(1, 2), _won(BANKER, 6), "with_6"),
                _BANKER_WINS,
            ),
            BANKER,
            game=Game.NO_COMMISSION,
        ),
        Bet(
            "banker",
            "Banker",
            (
                _TIE_PUSHES,
                Line(_THREE_CARD_7, PUSHES, _won(BANKER, 7, 3), "three_card_7"),
                _BANKER_WINS,
            ),
            BANKER,
            game=Game.EZ,
        ),
        _side_bet("dragon_7", "Dragon 7", Line(_THREE_CARD_7, 40, _won(BANKER, 7, 3))),
        _side_bet(
            "panda_8", "Panda 8", Line("Player wins with a three-card 8", 25, _won(PLAYER, 8, 3))
        ),
        _side_bet("player_bonus", "Player bonus", *_bonus(PLAYER)),
        _side_bet("banker_bonus", "Banker bonus", *_bonus(BANKER)),
        _side_bet(
            "lucky_6",
            "Lucky 6",
            Line("Banker wins with a three-card 6", 20, _won(BANKER, 6, 3), "three_cards"),
            Line("Banker wins with a two-card 6", 12, _won(BANKER, 6, 2)),
        ),
        _side_bet(
            "either_pair",
            "Either pair",
            Line("Either side has a pair", 5, lambda hand: bool(hand.pairs)),
        ),
        _side_bet(
            "perfect_pair",
            "Perfect pair",
            Line("Either side has a pair of one suit", 25, lambda hand: hand.has_perfect_pair),
        ),
        _side_bet(
            "big",
            "Big",
            Line("The hand uses five or six cards", Fraction(54, 100), lambda hand: hand.size > 4),
        ),
        _side_bet(
            "small",
            "Small",
            Line("The hand uses four cards", Fraction(3, 2), lambda hand: hand.size == 4),
        ),
    )
}
SIDE_BETS: Final = {name: bet for name, bet in BETS.items() if bet.optional}


def offered(game: Game = Game.STANDARD, side_bets: Collection[str] = ()) -> dict[str, Bet]:
    """A table's bets, by the keys that guests bet with."""
    return {
        bet.key: bet
        for bet in BETS.values()
        if bet.game in (Game.STANDARD, game) and (not bet.optional or bet.key in side_bets)
    }


CLASSIC_BETS: Final = offered()
