"""Notes between processes, over the channel layer. Play never waits for one, or relies on it.

Layers lose messages and Redis can stall. So a note's events are used only if they are the very next
revision, and the sweep finds overdue and changed tables anyway.
"""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Final, NoReturn, TypeAlias

from channels.layers import InMemoryChannelLayer, get_channel_layer

from table.live.patience import Patience

logger = logging.getLogger(__name__)

Note: TypeAlias = dict[str, Any]

BACKLOG: Final = 1000
PATIENCE_SECONDS: Final = 2.0
CHECKS_APART_SECONDS: Final = 2.0


class Relay:
    """A note goes to the other processes that follow its table: one group for each."""

    def __init__(self, name: str, hear: Callable[[Note], Awaitable[None]]) -> None:
        self._name, self._hear = name, hear
        self.up = True
        self.followed: set[int] = set()
        self._outbox: deque[Note] = deque(maxlen=BACKLOG)
        self._news, self._doubt, self._echo = asyncio.Event(), asyncio.Event(), asyncio.Event()

    @property
    def in_use(self) -> bool:
        """Whether any other process could hear."""
        return type(get_channel_layer()) is not InMemoryChannelLayer

    def follow(self, table_id: int) -> None:
        self.followed.add(table_id)
        self._news.set()

    def unfollow(self, table_id: int) -> None:
        self.followed.discard(table_id)
        self._news.set()

    def tell(self, note: Note) -> None:
        self._outbox.append(note)
        self._news.set()

    def check_soon(self) -> None:
        """A Redis that is frozen or has vanished closes nothing, and only a lost echo shows it."""
        self._doubt.set()

    async def run(self) -> None:
        layer: Any = get_channel_layer()
        while self.in_use:
            try:
                await self._use(layer)
            except Exception as cause:
                if self.up:
                    logger.warning("The channel layer is down, and play goes on: %r", cause)
                self.up = False
            with suppress(Exception):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await layer.flush()
            await asyncio.sleep(PATIENCE_SECONDS / 2)

    async def _use(self, layer: Any) -> None:
        """Until something fails."""
        async with Patience(PATIENCE_SECONDS):
            channel = await layer.new_channel()
        works = (self._listen, self._speak, self._check)
        tasks = [asyncio.create_task(work(layer, channel)) for work in works]
        try:
            await asyncio.gather(*tasks)
        finally:
            # Not waited for: until the layer is flushed, they would say goodbye to a dead Redis.
            for task in tasks:
                task.cancel()

    async def _listen(self, layer: Any, channel: str) -> NoReturn:
        while True:
            bundle = await layer.receive(channel)
            self._echo.set()
            if bundle["type"] == "notes" and bundle["from"] != self._name:
                for note in bundle["notes"]:
                    await self._hear(note)

    async def _speak(self, layer: Any, channel: str) -> NoReturn:
        """It joins a group before it speaks there, so that an answer is heard."""
        joined: set[int] = set()
        while True:
            self._news.clear()
            notes = defaultdict(list)
            while self._outbox:
                note = self._outbox.popleft()
                notes[note["table"]].append(note)
            for table_id in joined ^ self.followed:
                change = layer.group_discard if table_id in joined else layer.group_add
                async with Patience(PATIENCE_SECONDS):
                    await change(_group(table_id), channel)
                joined ^= {table_id}
            for table_id, its_own in notes.items():
                bundle = {"type": "notes", "from": self._name, "notes": its_own}
                async with Patience(PATIENCE_SECONDS):
                    await layer.group_send(_group(table_id), bundle)
            await self._news.wait()

    async def _check(self, layer: Any, channel: str) -> NoReturn:
        while True:
            self._echo.clear()
            async with Patience(PATIENCE_SECONDS):
                await layer.send(channel, {"type": "echo"})
                await self._echo.wait()
            self.up = True
            self._doubt.clear()
            await asyncio.sleep(CHECKS_APART_SECONDS)
            await self._doubt.wait()


def _group(table_id: int) -> str:
    return f"table.{table_id}"
