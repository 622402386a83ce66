"""What a connection has for its application. `asyncio.Queue` is a tenth of a socket's memory."""

import asyncio
from typing import Any


class Inbox:
    """The part of a queue that Daphne uses."""

    __slots__ = ("_messages", "_waiting")

    def __init__(self) -> None:
        self._messages: list[dict[str, Any]] = []
        self._waiting: list[asyncio.Future[None]] = []

    def empty(self) -> bool:
        return not self._messages

    def put_nowait(self, message: dict[str, Any]) -> None:
        self._messages.append(message)
        while self._waiting:
            if not (waiter := self._waiting.pop()).done():
                waiter.set_result(None)

    async def get(self) -> dict[str, Any]:
        while not self._messages:
            self._waiting.append(waiter := asyncio.get_running_loop().create_future())
            await waiter
        return self._messages.pop(0)
