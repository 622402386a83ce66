"""A time limit on the database, which does not blame it for a loop that was too busy to listen."""

import asyncio
from typing import Any, Final

STEP_SECONDS: Final = 0.5


class Patience:
    """`asyncio.timeout`, counted in steps. However late a step ends, it counts as one.

    A crowd that arrives at once can hold the loop for seconds, with the answer ready all along.
    """

    __slots__ = ("_left", "_limit", "_step")

    def __init__(self, seconds: float) -> None:
        self._left, self._limit = seconds, asyncio.timeout(None)

    async def __aenter__(self) -> None:
        await self._limit.__aenter__()
        self._count()

    async def __aexit__(self, *outcome: Any) -> None:
        self._step.cancel()
        await self._limit.__aexit__(*outcome)

    def _count(self) -> None:
        loop = asyncio.get_running_loop()
        if self._left > 0:
            self._step = loop.call_later(min(self._left, STEP_SECONDS), self._count)
            self._left -= STEP_SECONDS
        else:
            self._limit.reschedule(loop.time())
