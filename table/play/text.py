"""Names and chat, tidied. They are still only text: whoever shows them must escape them."""

import unicodedata
from typing import Final

import regex

# Controls, lone surrogates, zero-width spaces and the marks that reorder the text around them.
# The joiners stay: Persian, the Indic scripts and emoji need them.
_UNSHOWABLE: Final = regex.compile(
    r"[[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\u2060\ufeff]--\s]", regex.V1
)
# Unicode has no property for the symbols that are drawn as nothing: the blank Braille cell, the
# half fill space, the place of an object, two blank hieroglyphs and the null notehead.
_EMPTY_SYMBOLS: Final = "\u2800\u303f\ufffc\U00013441\U00013442\U0001d159"
# Private and unassigned code points are nothing in some fonts, but for those kept for new emoji.
_BLANK: Final = regex.compile(
    r"[\s\p{Default_Ignorable_Code_Point}[\p{C}--\p{Extended_Pictographic}]" f"{_EMPTY_SYMBOLS}]+",
    regex.V1,
)
_INK: Final = regex.compile(r"\P{M}")
_CHARACTER: Final = regex.compile(r"\X")
# Eight marks are room for a Burmese or Tibetan syllable. A taller tower would cover other guests.
_TOWER: Final = regex.compile(r"((?:\p{M}\p{Cf}*+){8})[\p{M}\p{Cf}]+")
# Normalising sorts each run of marks in quadratic time. No language has more than 30 (UAX #15).
_RUN: Final = regex.compile(r"(?<!\p{M})(\p{M}{30})\p{M}+")

# An average over the whole text, which bounds what is stored.
CODE_POINTS_A_CHARACTER: Final = 5
# Room for the longest line of chat with each of its code points decomposed into four.
LONGEST_TYPED: Final = 4096
LONGEST_CODE_TYPED: Final = 200


def overlong(typed: str) -> bool:
    """Too long for any field, however it were tidied. Ask this before any other work on it."""
    return len(typed.strip()) > LONGEST_TYPED


def tidy(text: str) -> str:
    """One trimmed line in NFC, or "" if nothing in it can be seen. Linear in its length."""
    composed = unicodedata.normalize("NFC", _RUN.sub(r"\1", _UNSHOWABLE.sub("", text)))
    line = " ".join(_TOWER.sub(r"\1", composed).split())
    return line if _INK.search(without_blanks(line)) else ""


def without_blanks(text: str) -> str:
    return _BLANK.sub("", text)


def fits(text: str, characters: int) -> bool:
    """Counts characters as a reader does: a letter with its accents is one."""
    return (
        len(text) <= characters * CODE_POINTS_A_CHARACTER
        and len(_CHARACTER.findall(text)) <= characters
    )


def tidy_within(typed: str, characters: int) -> str | None:
    """As `tidy`, or None if it has more than so many characters."""
    if overlong(typed):
        return None
    line = tidy(typed.strip())
    return line if fits(line, characters) else None


def as_code(typed: str) -> str:
    """Its letters and digits, in capitals. A Chinese keyboard may type them at full width."""
    plain = unicodedata.normalize("NFKC", typed.strip()[:LONGEST_CODE_TYPED])
    return "".join(filter(str.isalnum, plain)).upper()
