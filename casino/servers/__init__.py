"""The two ASGI servers, set up alike: sending never waits, and a deaf peer is dropped.

Daphne would queue without bound, and uvicorn would make the whole table wait. So each one's socket
class is extended. That leans on their internals, and the socket and fault tests run on both.
"""

import random
import sys
from collections.abc import Awaitable, Callable
from importlib import import_module
from importlib.util import find_spec
from socket import socket
from typing import Any, Final, Protocol

from casino.config.environment import BadSetting
from casino.servers import garbage

NAMES: Final = ("daphne", "uvicorn")

PING_SECONDS: Final = (10, 20)
PONG_SECONDS: Final = 20
SWITCH_SECONDS: Final = 0.001
STOP_SECONDS: Final = 3
LARGEST_FRAME_BYTES: Final = 1024 * 1024
MOST_UNREAD_BYTES: Final = 1024 * 1024
# On Windows Daphne's loop rests on select(), and dies if it is given more. Uvicorn's does not.
MOST_SELECTED: Final = 512 if sys.platform == "win32" else None


class Door(Protocol):
    """In place of a listening socket: a source of connections that are accepted already."""

    def open(self, adopt: Callable[[socket], object]) -> None:
        """Called on the loop. Each connection is then given to `adopt`, which owns it."""

    def close(self) -> None: ...


def ping_seconds() -> float:
    """Each socket's own, so that a crowd that came together is not pinged together."""
    return random.uniform(*PING_SECONDS)


def require(name: str) -> None:
    if name == "uvicorn" and not all(map(find_spec, ("uvicorn", "httptools", "websockets"))):
        raise BadSetting(
            '--server uvicorn needs the "uvicorn" extra. Add it: pip install ".[uvicorn]" in a '
            'checkout, or else pip install "uvicorn[standard]"'
        )


def run(
    name: str,
    application: Any,
    listener: socket | Door,
    *,
    started: Callable[[], None],
    stopping: Callable[[], Awaitable[None]],
) -> None:
    """Serve until SIGINT or SIGTERM. Then accept no more, await `stopping`, and return."""
    # Only the one in use: importing Daphne installs Twisted's reactor.
    server = import_module(f"{__name__}.{name}")
    # After each statement the Writer waits so long for a page's thread to let go of Python.
    sys.setswitchinterval(SWITCH_SECONDS)

    def begin() -> None:
        garbage.take_over()
        started()

    server.run(application, listener, begin, stopping)
