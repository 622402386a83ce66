"""A shorter way between a socket and its consumer than ASGI's queue, where the server offers one.

Most of the cost of a command is in waking a task for it, and of a frame in the layers under `send`.
"""

from collections.abc import Callable
from typing import Any, Final, Protocol, TypeAlias, cast

EXTENSION: Final = "casino.line"

Listener: TypeAlias = Callable[[str], bool]
AtTick: TypeAlias = Callable[[Callable[[], None]], None]


class Line(Protocol):
    def listen(self, listener: Listener, at_tick: AtTick) -> None:
        """It is offered frames while the queue is empty, and one that it declines is queued.

        What it takes must wait for the tick anyway, so the socket may be read only then.
        """

    def send_text(self, text: str) -> None:
        """It never waits or raises. What is sent to a socket that is not open is dropped."""


def of(scope: Any) -> Line | None:
    return cast(Line | None, (scope.get("extensions") or {}).get(EXTENSION))
