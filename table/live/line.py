"""A shorter way between a socket and its consumer than ASGI's queue, where the server offers one.

Most of the cost of a command is in waking a task for it, and of a frame in the layers under `send`.
"""

from collections.abc import Callable
from typing import Any, Final, Protocol, cast

EXTENSION: Final = "casino.line"


class Line(Protocol):
    listener: Callable[[str], bool] | None
    """It may be offered a frame while the queue is empty. One that it declines is queued."""

    def send_text(self, text: str) -> None:
        """It never waits or raises. What is sent to a socket that is not open is dropped."""


def of(scope: Any) -> Line | None:
    return cast(Line | None, (scope.get("extensions") or {}).get(EXTENSION))
