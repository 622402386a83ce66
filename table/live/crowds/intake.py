"""Newcomers wait their turn, since to arrive and sit down costs far more than a bet."""

import asyncio
from collections.abc import Callable
from typing import Final

from table.live.wire.limits import Allowance

# A party that comes together does not wait.
AT_ONCE: Final = 10
LOOKS_SECONDS: Final = 0.025
# A browser doubts a socket that has been silent for 6.5.
WAITS_SECONDS: Final = 6.0


class Intake:
    def __init__(self, pace: Callable[[], float], has_room: Callable[[], bool]) -> None:
        """`pace` is how many may come in a second."""
        self.waiting = 0
        self._pace, self._has_room = pace, has_room
        self._allowance = Allowance(pace(), AT_ONCE)
        self._first_in_line = asyncio.Lock()

    async def wait_for_turn(self) -> bool:
        """False if the room runs out first, or the wait is too long."""
        self.waiting += 1
        try:
            async with asyncio.timeout(WAITS_SECONDS), self._first_in_line:
                while self._has_room():
                    self._allowance.per_second = self._pace()
                    if self._allowance.take(asyncio.get_running_loop().time()):
                        return True
                    await asyncio.sleep(LOOKS_SECONDS)
        except TimeoutError:
            pass
        finally:
            self.waiting -= 1
        return False
