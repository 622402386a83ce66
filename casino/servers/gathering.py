"""Sockets that are read together, once a tick. Waking for each would cost more than its command."""

import asyncio
import selectors
from collections.abc import Callable

from table.live.wire.line import AtTick


class Gathering:
    def __init__(self, loop: asyncio.AbstractEventLoop, at_tick: AtTick) -> None:
        self._loop, self._at_tick = loop, at_tick
        # Not on Windows, where a selector has no descriptor of its own for the loop to watch.
        self._selector = selectors.DefaultSelector()
        self._descriptor: int = self._selector.fileno()
        loop.add_reader(self._descriptor, self._stir)

    def add(self, descriptor: int, read: Callable[[], None]) -> None:
        self._selector.register(descriptor, selectors.EVENT_READ, read)

    def remove(self, descriptor: int) -> None:
        self._selector.unregister(descriptor)

    def _stir(self) -> None:
        self._loop.remove_reader(self._descriptor)
        self._at_tick(self._read_all)

    def _read_all(self) -> None:
        self._loop.add_reader(self._descriptor, self._stir)
        for key, _ in self._selector.select(0):
            key.data()
