"""The cards of a rehearsal, as a person types them or a spreadsheet saves them."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from table.rules.cards import RANKS, Card
from table.rules.quoting import quoted

MOST_CARDS_IN_A_FILE: Final = 1000
LONGEST_FILE: Final = 1_000_000
LONGEST_TOKEN_SHOWN: Final = 24

_RANKS: Final = {rank: rank for rank in RANKS} | {"10": "T"}
_SUITS: Final = {"S": "S♠♤", "H": "H♥♡", "D": "D♦♢", "C": "C♣♧"}
# A phone's keyboard follows a suit with a selector that draws it as text or as an emoji.
_SELECTORS: Final = ("", "\ufe0e", "\ufe0f")
_SPELLINGS: Final[dict[str, Card]] = {
    spelling: rank + suit
    for written, rank in _RANKS.items()
    for suit, signs in _SUITS.items()
    for sign in signs
    for selector in _SELECTORS
    for spelling in (written + sign + selector, sign + selector + written)
}
_TOKEN: Final = re.compile(r"""[^\s,;，；、"'“”‘’]+""")

_EXCELS_SEPARATOR: Final = re.compile(r'\A"?sep=([^\w\r\n])', re.IGNORECASE)
_NUMBER: Final = re.compile(
    r"""[\s"]*+ (?: hand \s*+ \d++ \b [.):]? | \(? \d++ [.):、．）：] )""", re.VERBOSE | re.I
)
_BARE_NUMBER: Final = re.compile(r"""[\s"]*+ (\d++) "? (?= [,;，；] | \s++\S )""", re.VERBOSE)

# What no slip in typing one card could make.
_PROSE: Final = re.compile(
    r"""
      \b [^\W\d_]{3} (?: [^\W\d_] | \ \w )   # a word
    | [\u4e00-\u9fff]                        # Chinese
    | \d{4}                                  # a date
    | [-=*_]{3}                              # an underline
    | \b [PB][1-3]? \W+ [PB][1-3]? \b        # the columns of Player and Banker
    """,
    re.VERBOSE | re.IGNORECASE,
)
_AS_IN_A_SENTENCE: Final = re.compile(r"(?<=[^\W\d_] )as(?= [^\W\d_]{3})")
_RANK: Final = f"(?:10|[{RANKS}])"
_SUIT: Final = f"[{''.join(_SUITS.values())}][{''.join(_SELECTORS)}]?"
_CARD: Final = f"(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})"
# Even with something wrong round them, or nothing between them.
_CARDS: Final = re.compile(rf"(?<!\w)(?:{_CARD}{{1,2}}(?!\w)|{_CARD}{{3}})", re.IGNORECASE)


class BadCardFile(Exception):
    """Its message says what is wrong, and on which line."""


class CardFile(NamedTuple):
    cards: list[Card]
    """In the order in which they are written."""
    headings: list[int]
    """The numbers of the lines that were passed over as a title or a header row."""


class _Line(NamedTuple):
    number: int
    text: str


def parse(text: str) -> list[Card]:
    return read(text).cards


def read(text: str) -> CardFile:
    if len(text) > LONGEST_FILE:
        raise BadCardFile(f"It has over {LONGEST_FILE:,} characters, too many for a list of cards.")
    lines = list(_lines(text))
    if not lines:
        raise BadCardFile(f"There are no cards in it.{' A # starts a comment.' * ('#' in text)}")
    # If it is all headings, the first was meant as cards.
    start = next((index for index, line in enumerate(lines) if not _is_heading(line.text)), 0)
    cards: list[Card] = []
    for number, token in _tokens(lines[start:]):
        card, shown = _SPELLINGS.get(token.upper()), quoted(token, LONGEST_TOKEN_SHOWN)
        if card is None:
            raise BadCardFile(
                f"Line {number}: {shown} is not a card. Write a rank and a suit, such as AS, 7d, "
                "10h or ♠9, and put # before anything else."
            )
        if len(cards) == MOST_CARDS_IN_A_FILE:
            raise BadCardFile(
                f"Line {number}: {shown} is one card too many. "
                f"A file may hold {MOST_CARDS_IN_A_FILE:,}."
            )
        cards.append(card)
    if not cards:
        raise BadCardFile("There are no cards in it.")
    return CardFile(cards, [line.number for line in lines[:start]])


def _lines(text: str) -> Iterator[_Line]:
    """Those with something on them, less any comment, and any number such as `1.` or `Hand 1`."""
    if declared := _EXCELS_SEPARATOR.match(text):
        text = text[declared.end() :].replace(declared[1], ",")
    for number, whole in enumerate(text.splitlines(), start=1):
        line = whole.partition("#")[0]
        if numbered := _NUMBER.match(line):
            line = line[numbered.end() :]
        if _TOKEN.search(line):
            yield _Line(number, line)


def _is_heading(line: str) -> bool:
    """A line that may be mistyped cards is not, since passing over it would change every hand."""
    return bool(_PROSE.search(line)) and not _CARDS.search(_AS_IN_A_SENTENCE.sub("", line))


def _tokens(lines: list[_Line]) -> Iterator[tuple[int, str]]:
    # A bare number could be a card that lacks its suit, unless the column starts with no rank.
    first = _BARE_NUMBER.match(lines[0].text)
    has_column_of_numbers = first is not None and first[1] not in _RANKS
    for number, line in lines:
        bare = _BARE_NUMBER.match(line) if has_column_of_numbers else None
        for token in _TOKEN.finditer(line, bare.end() if bare else 0):
            yield number, token[0]
