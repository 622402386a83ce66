"""What `casino audit` costs for tables that have dealt nothing, and for a long past.

Each figure is the whole command's. In a new house, that is the cost of starting Python and Django.
The long past is that of `history`: one table, with three wagers a hand.
"""

import os
import subprocess
from collections.abc import Iterator
from typing import Final, NamedTuple

from bench import houses, report
from bench.houses import Plan
from bench.options import Options
from bench.report import Verdict
from bench.servers import Casino, Fault

TABLES, HANDS = 1_000, 100_000
OPEN_TABLES: Final = f"""
from table.play import pit
for number in range({TABLES}):
    pit.open_table(Table(slug=f"empty-{{number}}"))
"""


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def audit(options: Options) -> Iterator[Verdict]:
    name = options.ours[0]
    with houses.opened(options, name, Plan(0, 0), audit=False) as house:
        assert house.casino
        new = [_cost(house.casino) for _ in range(options.runs)]
        house.casino.run(*house.casino.command, "shell", "--command", OPEN_TABLES)
        empty = [_cost(house.casino) for _ in range(options.runs)]
    with houses.opened(options, name, Plan(1, 0, HANDS), audit=False) as house:
        assert house.casino
        long = [_cost(house.casino) for _ in range(options.runs)]
    costs = {"A new house": new, f"{TABLES:,} empty tables": empty, f"{HANDS:,} hands": long}
    report.table(
        "The audit",
        ["House", "CPU, s", "Peak memory, MiB"],
        (
            [title, *(report.spread(runs, 1) for runs in zip(*measured, strict=True))]
            for title, measured in costs.items()
        ),
    )
    seconds = ([cost.seconds for cost in runs] for runs in (empty, new))
    yield report.ratio(f"An audit's CPU, with {TABLES:,} empty tables and without", 1.5, *seconds)
    memory = ([cost.mebibytes for cost in runs] for runs in (long, new))
    yield report.ratio(f"An audit's memory, with {HANDS:,} hands and without", 2, *memory)


def _cost(casino: Casino) -> Cost:
    command = [*casino.command, "audit"]
    with subprocess.Popen(command, env=casino.environment, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise Fault("The books do not agree.")
    return Cost(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
