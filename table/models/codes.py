"""Short codes to type from a TV, and addresses that cannot be guessed.

Each kind of code has its own length, so no two can be the same.
"""

import secrets
from typing import Final

# No vowels, so no code is a word, and nothing that reads as a digit.
LETTERS: Final = "BCDFGHJKLMNPQRSTVWXZ"


def table_code() -> str:
    return letters(5)


def night_code() -> str:
    return letters(4)


def private_code() -> str:
    """A guest's night has one in 64 million, since its code is all that keeps strangers out."""
    return letters(6)


def private_slug() -> str:
    return letters(20).lower()


def letters(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))
