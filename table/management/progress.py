"""How far a long command has got, on one line of a terminal."""

from collections.abc import Callable
from typing import Self

from django.core.management.base import OutputWrapper


class Progress:
    """It writes nothing to a file or a pipe, and leaves nothing behind."""

    def __init__(self, terminal: OutputWrapper, doing: str, total: Callable[[], int]) -> None:
        self._terminal, self._doing = terminal, doing
        self._total = total() if terminal.isatty() else 0
        self._done = 0
        self._shown = ""

    def __enter__(self) -> Self:
        self.advance(0)
        return self

    def __exit__(self, *_: object) -> None:
        self.erase()

    def advance(self, by: int) -> None:
        self._done += by
        if self._total:
            line = f"{self._doing}: {100 * self._done // self._total}%"
            if line != self._shown:
                self._shown = line
                self._write(f"\r{line}")

    def erase(self) -> None:
        """Make way for other output. The next advance draws the line again."""
        if self._shown:
            self._write(f"\r{' ' * len(self._shown)}\r")
            self._shown = ""

    def _write(self, text: str) -> None:
        # Left to itself, stderr would colour it as an error.
        self._terminal.write(text, style_func=str, ending="")
        self._terminal.flush()
