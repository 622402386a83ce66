"""The shoe: its burn and its cut card. A position counts the cards already out."""

from dataclasses import dataclass
from typing import Final

from table.rules.cards import Card, value
from table.rules.hand import MOST_CARDS, Hand, OutOfCards, deal

DECKS: Final = 8
BEHIND_CUT_CARD: Final = 14


@dataclass(frozen=True, slots=True)
class Shoe:
    cards: tuple[Card, ...]
    rehearsal: bool = False
    """A rehearsal shoe is dealt as given, with no burn and no cut card."""

    @property
    def burned(self) -> int:
        """How many cards follow the turned first card to the discards, face down."""
        return 0 if self.rehearsal else value(self.cards[0]) or 10

    @property
    def first_position(self) -> int:
        return 0 if self.rehearsal else 1 + self.burned

    def hand_at(self, position: int) -> Hand:
        return deal(self.cards[position : position + MOST_CARDS])

    def cut_card_is_out(self, position: int) -> bool:
        """Whether the cut card had to come out for `position` cards to leave the shoe."""
        return not self.rehearsal and position > len(self.cards) - BEHIND_CUT_CARD

    def is_last_hand(self, start: int) -> bool:
        """The last hand is the one whose first card lies behind the cut card."""
        return self.cut_card_is_out(start + 1)

    def can_deal(self, position: int) -> bool:
        try:
            self.hand_at(position)
        except OutOfCards:
            return False
        return True
