"""The cards of a rehearsal, as a person types them or a spreadsheet saves them."""

import re
from typing import Final

from table.rules.cards import RANKS, Card

MOST_CARDS_IN_A_FILE: Final = 1000
LONGEST_FILE: Final = 1_000_000
LONGEST_TOKEN_SHOWN: Final = 24

_RANKS: Final = {rank: rank for rank in RANKS} | {"10": "T"}
_SUITS: Final = {"S": "S♠♤", "H": "H♥♡", "D": "D♦♢", "C": "C♣♧"}
# A phone's keyboard follows a suit with a selector that draws it as text or as an emoji.
_SELECTORS: Final = ("", "\ufe0e", "\ufe0f")
_SPELLINGS: Final[dict[str, Card]] = {
    written + sign + selector: rank + suit
    for written, rank in _RANKS.items()
    for suit, signs in _SUITS.items()
    for sign in signs
    for selector in _SELECTORS
}
_TOKEN: Final = re.compile(r"""[^\s,;，；、"'“”‘’]+""")


class BadCardFile(Exception):
    """Its message says what is wrong, and on which line."""


def parse(text: str) -> list[Card]:
    """The cards in the order in which they are written."""
    if len(text) > LONGEST_FILE:
        raise BadCardFile(f"It has over {LONGEST_FILE:,} characters, too many for a list of cards.")
    cards: list[Card] = []
    for number, line in enumerate(text.splitlines(), start=1):
        for token in _TOKEN.findall(line.partition("#")[0]):
            card = _SPELLINGS.get(token.upper())
            if card is None:
                raise BadCardFile(
                    f"Line {number}: {_shown(token)} is not a card. "
                    "Write a rank and then a suit, such as AS, 7d, TH or 10h."
                )
            if len(cards) == MOST_CARDS_IN_A_FILE:
                raise BadCardFile(
                    f"Line {number}: {_shown(token)} is one card too many. "
                    f"A file may hold {MOST_CARDS_IN_A_FILE:,}."
                )
            cards.append(card)
    if not cards:
        raise BadCardFile("There are no cards in it.")
    return cards


def _shown(token: str) -> str:
    """In quotes, with anything invisible spelled out."""
    return repr(token[:LONGEST_TOKEN_SHOWN]) + ("..." if len(token) > LONGEST_TOKEN_SHOWN else "")
