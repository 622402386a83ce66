"""Short codes, for a guest to type from a TV. A night's is a letter shorter than a table's."""

import secrets
from typing import Final

# No vowels, so no code is a word, and nothing that reads as a digit.
LETTERS: Final = "BCDFGHJKLMNPQRSTVWXZ"


def table_code() -> str:
    return _code(5)


def night_code() -> str:
    return _code(4)


def _code(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))
