"""What open tables cost while nobody plays.

A run is ten seconds. Under 0.1% of a core more than an empty house counts as no measurable CPU.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median
from typing import Final

from bench import houses, play, report
from bench.generator import generator
from bench.houses import Plan
from bench.options import Options
from bench.report import Verdict
from bench.servers import TITLES

TABLES: Final = 1_000
SECONDS: Final = 10
MEASURABLE_PERCENT: Final = 0.1
HOUSES: Final = {
    "No tables": (0, False),
    f"{TABLES:,} tables": (TABLES, False),
    f"{TABLES:,} tables, each with a watcher": (TABLES, True),
}


def idle(options: Options) -> Iterator[Verdict]:
    name = options.ours[0]
    # Idle servers do not disturb each other, so all three are measured at once.
    with ExitStack() as running:
        servers, loads = [], []
        for tables, watched in HOUSES.values():
            house = running.enter_context(houses.opened(options, name, Plan(tables, 1, peopled=0)))
            load = running.enter_context(generator(house.server))
            play.warm_up(house, load)
            load.order("watch", places=house.places if watched else [])
            servers.append(house.server)
            loads.append(load)
        time.sleep(2)
        runs = []
        for _ in range(options.runs):
            before = [server.cpu_seconds() for server in servers]
            time.sleep(SECONDS)
            spent = (s.cpu_seconds() - then for s, then in zip(servers, before, strict=True))
            runs.append([100 * seconds / SECONDS for seconds in spent])
        for load in loads:
            load.order("catchUp", version=0)
    columns = zip(HOUSES, zip(*runs, strict=True), strict=True)
    rows = ([title, report.spread(percents, 2)] for title, percents in columns)
    report.table(f"Idle, on {TITLES[name]}", ["House", "% of a core"], rows)
    more = [run[1] - run[0] for run in runs]
    yield Verdict(
        f"CPU of {TABLES:,} idle tables over none",
        f"under {MEASURABLE_PERCENT}% of a core",
        report.spread(more, 2, "%"),
        median(more) < MEASURABLE_PERCENT,
    )
