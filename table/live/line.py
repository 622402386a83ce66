"""A shorter way between a socket and its consumer than ASGI's queue, where the server offers one.

Most of the cost of a command is in waking a task for it, and of a frame in the layers under `send`.
"""

from collections.abc import Callable
from typing import Final, Protocol

EXTENSION: Final = "casino.line"


class Line(Protocol):
    listener: Callable[[str], None] | None
    """It is given any text frame that nothing in the queue comes before."""

    def send_text(self, text: str) -> None:
        """It never waits or raises. What is sent to a socket that is not open is dropped."""
