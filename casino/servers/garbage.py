"""When to collect all garbage. That stops every table, for about 0.1 ms a socket.

Python would do it whenever enough objects have grown old, and play replaces old objects all the
time. So it is done only once the heap has really grown.
"""

import asyncio
import gc
import sys
from typing import Final

WEIGH_SECONDS: Final = 5.0
GROWTH: Final = 1.2
NEVER: Final = 2**30


def take_over() -> None:
    """Call it on the loop, once all is loaded."""
    gc.collect()
    gc.freeze()  # So that no collection walks through Django.
    gc.set_threshold(*gc.get_threshold()[:2], NEVER)
    _weigh(sys.getallocatedblocks())


def _weigh(least: int) -> None:
    blocks = sys.getallocatedblocks()
    if blocks > least * GROWTH:
        gc.collect()
        least = blocks = sys.getallocatedblocks()
    asyncio.get_running_loop().call_later(WEIGH_SECONDS, _weigh, min(least, blocks))
