"""How a shoe's order follows from its seed, its guests' contributions and its cut.

docs/fairness.md specifies this, and static/js/fairness does the same in the browser.
"""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Final

from table.rules.cards import DECK
from table.rules.shoe import DECKS, Shoe

SEED_BYTES: Final = 32
CONTRIBUTION_BYTES: Final = 32
# A cut leaves at least a deck on each side of it.
CUTS: Final = range(len(DECK), len(DECK) * (DECKS - 1) + 1)

_LABEL: Final = b"baccarat shuffle 1"
_WORDS: Final = 2**32


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def digest(contributions: Sequence[bytes]) -> bytes:
    """All have one length, so joining them is unambiguous."""
    return hashlib.sha256(b"".join(contributions)).digest()


def shuffled(seed: bytes, contributions: Sequence[bytes], cut: int | None) -> tuple[Shoe, int]:
    """The shoe, and where it was cut. A cut that nobody placed comes from the shuffle's stream."""
    words = stream(seed, digest(contributions))
    cards = list(DECK * DECKS)
    for last in range(len(cards) - 1, 0, -1):
        other = below(last + 1, words)
        cards[last], cards[other] = cards[other], cards[last]
    if cut is None:
        cut = CUTS[below(len(CUTS), words)]
    return Shoe((*cards[cut:], *cards[:cut])), cut


def stream(seed: bytes, mixed: bytes) -> Iterator[int]:
    """Endless 32-bit words: HMAC-SHA256 under the seed, over a counter."""
    for block in count():
        message = _LABEL + mixed + block.to_bytes(4, "big")
        yield from struct.unpack(">8I", hmac.digest(seed, message, "sha256"))


def below(bound: int, words: Iterator[int]) -> int:
    """A number under `bound`. Words from the uneven top of the range are thrown away."""
    limit = _WORDS - _WORDS % bound
    return next(word for word in words if word < limit) % bound
