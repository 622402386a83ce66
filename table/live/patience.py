"""A time limit on the database, which does not blame it for a loop that was too busy to listen."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

STEP_SECONDS: Final = 0.5


@asynccontextmanager
async def patience(seconds: float) -> AsyncIterator[None]:
    """`asyncio.timeout`, counted in steps. However late a step ends, it counts as one.

    A crowd that arrives at once can hold the loop for seconds, with the answer ready all along.
    """
    loop = asyncio.get_running_loop()
    step: asyncio.TimerHandle

    def count(left: float) -> None:
        nonlocal step
        if left > 0:
            step = loop.call_later(min(left, STEP_SECONDS), count, left - STEP_SECONDS)
        else:
            limit.reschedule(loop.time())

    async with asyncio.timeout(None) as limit:
        count(seconds)
        try:
            yield
        finally:
            step.cancel()
