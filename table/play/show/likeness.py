"""Which names look alike, so that a page can put a number beside each."""

import unicodedata
from functools import cache, lru_cache
from typing import Final

from confusable_homoglyphs.utils import load
from msgspec import UNSET, UnsetType

from table.play.text import without_blanks

# The library keeps these round each right-to-left character, from the comments in Unicode's file.
_FENCE: Final = "\u200e"


def looks(name: str) -> str | UnsetType:
    """A name's likeness as a message carries it: left out if it is just the lower case."""
    alike = likeness(name)
    return UNSET if alike == name.lower() else alike


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """The same for names that can be taken for each other: UTS #39's skeleton, in one case.

    Case is folded between two passes, since I is like l but i is not.
    """
    folded = unicodedata.normalize("NFKC", _skeleton(name)).casefold()
    # The skeleton spells m as rn. Back again, most names are their own likeness.
    return unicodedata.normalize("NFC", without_blanks(_skeleton(folded))).replace("rn", "m")


def _skeleton(text: str) -> str:
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFD", decomposed.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Unicode maps each character to a prototype. The library lists each pair both ways round."""
    alike = {
        text.strip(_FENCE): [other["c"].strip(_FENCE) for other in others]
        for text, others in load("confusables.json").items()
    }

    def rank(text: str) -> tuple[int, int, int]:
        return len(alike[text]), len(text), -ord(text[0])

    chosen = {ord(c): max(c, *alike[c], key=rank) for c in alike if len(c) == 1}
    # Of a lone pair we may have chosen the other, which a longer prototype must then follow.
    return {point: prototype.translate(chosen) for point, prototype in chosen.items()}
