"""Notes between processes, over the channel layer. Play never waits for one, or relies on it.

Layers lose messages and Redis can stall. So a note's events are used only if they are the very next
revision, and the sweep finds overdue and changed tables anyway.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Final, NoReturn, TypeAlias

from channels.layers import InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

Note: TypeAlias = dict[str, Any]

GROUP: Final = "house"
BACKLOG: Final = 1000
PATIENCE_SECONDS: Final = 2.0
# Each process speaks at least every `PATIENCE_SECONDS`, and hears itself: silence is a fault.
SILENCE_SECONDS: Final = 6.0


class Relay:
    def __init__(self, name: str, hear: Callable[[Note], Awaitable[None]]) -> None:
        self._name, self._hear = name, hear
        self._outbox: deque[Note] = deque(maxlen=BACKLOG)
        self._news = asyncio.Event()
        self.up = True

    def tell(self, note: Note) -> None:
        self._outbox.append(note)
        self._news.set()

    async def run(self) -> None:
        layer: Any = get_channel_layer()
        if type(layer) is InMemoryChannelLayer:
            return  # No other process could hear.
        while True:
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._listen(layer))
                    tasks.create_task(self._speak(layer))
            except* Exception as errors:
                if self.up:
                    cause = errors.exceptions[0]
                    logger.warning("The channel layer is down, and play goes on: %r", cause)
                self.up = False
            with suppress(Exception):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await layer.flush()
            await asyncio.sleep(PATIENCE_SECONDS / 2)

    async def _listen(self, layer: Any) -> NoReturn:
        async with asyncio.timeout(PATIENCE_SECONDS):
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
        while True:
            async with asyncio.timeout(SILENCE_SECONDS):
                bundle = await layer.receive(channel)
            self.up = True
            if bundle["from"] != self._name:
                for note in bundle["notes"]:
                    await self._hear(note)

    async def _speak(self, layer: Any) -> NoReturn:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._news.wait()
            bundle = {"type": "notes", "from": self._name, "notes": list(self._outbox)}
            self._outbox.clear()
            self._news.clear()
            async with asyncio.timeout(PATIENCE_SECONDS):
                await layer.group_send(GROUP, bundle)
