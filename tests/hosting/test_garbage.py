"""A full collection stops every table, so it must be rare. It must still come."""

import subprocess
import sys

# In a process of its own, since it changes how the interpreter collects.
PROGRAM = """
import asyncio, gc, sys
from casino.servers import garbage

async def main():
    garbage.WEIGH_SECONDS = 0
    garbage.take_over()
    before = gc.get_stats()[2]["collections"]
    for _ in range(100):
        replaced = [[] for _ in range(sys.getallocatedblocks() // 40)]
        if CYCLES:
            for one in replaced:
                one.append(one)
        gc.collect(1)  # They are old now.
        await asyncio.sleep(0.001)
    print(gc.get_stats()[2]["collections"] - before, sys.getallocatedblocks() / first)

first = sys.getallocatedblocks()
asyncio.run(main())
"""


def collections_and_growth(*, cycles):
    command = [sys.executable, "-c", f"CYCLES = {cycles}\n{PROGRAM}"]
    return map(float, subprocess.check_output(command, text=True).split())


def test_old_objects_that_are_only_replaced_cause_no_full_collection():
    collections, _ = collections_and_growth(cycles=False)
    assert collections == 0


def test_old_garbage_is_collected_before_the_heap_has_grown_by_half():
    collections, growth = collections_and_growth(cycles=True)
    assert collections > 0
    assert growth < 1.5
