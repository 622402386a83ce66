"""Notes between processes, over the channel layer. Play never waits for one, or relies on it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Final, NoReturn, TypeAlias

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

Note: TypeAlias = dict[str, Any]

GROUP: Final = "house"
BACKLOG: Final = 1000
PATIENCE_SECONDS: Final = 2.0


class Relay:
    def __init__(self, name: str, hear: Callable[[Note], Awaitable[None]]) -> None:
        self._name, self._hear = name, hear
        self._outbox: asyncio.Queue[Note] = asyncio.Queue(BACKLOG)
        self._down = False

    def tell(self, note: Note) -> None:
        with suppress(asyncio.QueueFull):
            self._outbox.put_nowait({**note, "from": self._name})

    async def run(self) -> NoReturn:
        layer: Any = get_channel_layer()
        while True:
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._listen(layer))
                    tasks.create_task(self._speak(layer))
            except* Exception as errors:
                if not self._down:
                    cause = errors.exceptions[0]
                    logger.warning("The channel layer is down, and play goes on: %r", cause)
                self._down = True
                await asyncio.sleep(PATIENCE_SECONDS)

    async def _listen(self, layer: Any) -> NoReturn:
        async with asyncio.timeout(PATIENCE_SECONDS):
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
        while True:
            note = await layer.receive(channel)
            self._down = False
            if note["from"] != self._name:
                await self._hear(note)

    async def _speak(self, layer: Any) -> NoReturn:
        while True:
            note = await self._outbox.get()
            async with asyncio.timeout(PATIENCE_SECONDS):
                await layer.group_send(GROUP, note)
