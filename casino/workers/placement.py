"""Which worker a table lives in. It is for speed alone: a socket is right in any of them."""

import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import Final

SOCKET: Final = re.compile(rb"GET /ws/tables/([-\w]{1,50})/")
# Enough of a request to hold that.
PEEK_BYTES: Final = 80


def slug_in(request: bytes) -> str | None:
    """The table, if the request is for one of its sockets."""
    found = SOCKET.match(request)
    return found[1].decode() if found else None


def home(slug: str, workers: Iterable[int]) -> int:
    """By rendezvous hashing: a worker that comes or goes moves no table but its own."""
    return max(workers, key=lambda n: blake2b(f"{n} {slug}".encode(), digest_size=8).digest())
