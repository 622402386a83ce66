"""The table of bets. Settlement, limits and the felt's labels all follow from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from table.rules.amounts import CHIP
from table.rules.hand import Hand, Side, Winner

LOSES: Final = -1
PUSHES: Final = 0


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
class Bet:
    key: str
    label: str
    pays: int
    """So many to 1."""
    wins: Callable[[Hand], bool]
    side: Side | None = None
    """The side that a main bet backs. Main bets push on a tie and go by the table's limits."""
    commission_percent: int = 0

    def odds(self, hand: Hand) -> int:
        """What each chip staked gains or loses on this hand, before commission."""
        if self.wins(hand):
            return self.pays
        return PUSHES if self.side and hand.winner is Winner.TIE else LOSES

    def settle(self, stake: int, hand: Hand) -> Payout:
        return self.payout(stake, self.odds(hand))

    def payout(self, stake: int, odds: int) -> Payout:
        won = stake * odds
        return Payout(stake, won, max(won, 0) * self.commission_percent // 100)

    def limits(self, minimum: int, maximum: int) -> tuple[int, int]:
        """The least and most on this bet, at a table with these limits on its main bets."""
        if self.side:
            return minimum, maximum
        return CHIP, max(maximum // 5 // CHIP, 1) * CHIP


BETS: Final = {
    bet.key: bet
    for bet in (
        Bet("player", "Player", 1, lambda hand: hand.winner is Winner.PLAYER, Side.PLAYER),
        Bet(
            "banker",
            "Banker",
            1,
            lambda hand: hand.winner is Winner.BANKER,
            Side.BANKER,
            commission_percent=5,
        ),
        Bet("tie", "Tie", 8, lambda hand: hand.winner is Winner.TIE),
        Bet("player_pair", "Player pair", 11, lambda hand: Side.PLAYER in hand.pairs),
        Bet("banker_pair", "Banker pair", 11, lambda hand: Side.BANKER in hand.pairs),
    )
}
