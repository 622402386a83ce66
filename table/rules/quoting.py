"""What somebody typed, as an error repeats it: enough to know it by, however long it was."""

from typing import Final

LONGEST_QUOTED: Final = 60
LONGEST_SENTENCE: Final = 240


def quoted(typed: str, most: int = LONGEST_QUOTED) -> str:
    """In quotes, with anything invisible spelled out."""
    return repr(typed[:most]) + ("..." if len(typed) > most else "")


def abridged(text: str, most: int = LONGEST_SENTENCE) -> str:
    """Without its middle. For a path, or a library's sentence with the input somewhere inside."""
    return text if len(text) <= most else f"{text[: most // 2]}...{text[-most // 2 :]}"
