"""Ours against Socket.IO, several workers against one process, and a large load against a small.

The sides take turns, and each ratio is taken within one turn, since the machine's speed wanders.
`bench/play.py` says what a run is.
"""

from collections.abc import Callable, Iterator
from statistics import median
from typing import Final

from bench import play, report
from bench.houses import Plan
from bench.options import Options
from bench.play import Run
from bench.report import Verdict
from bench.servers import BASELINE, CLUSTER, LARGE_CLUSTER, TITLES

TABLES: Final = 30
# At 30 tables, memory that start-up has freed hides some of what the sockets take.
LOADS: Final = {"usual": [TABLES, 100], "busy": [TABLES]}
BUSY_PACE: Final = 0.25
DEFAULT: Final = "daphne"

CPU_LIMIT: Final = 1.5
MEMORY_LIMIT: Final = 1.5
MEDIAN_MS, P99_MS = 43, 79
TWO_WORKERS_LIMIT, FOUR_WORKERS_LIMIT = 1.75, 1.15
FEW, MANY, SCALE_LIMIT = 20, 200, 1.2

FIGURES: Final[list[tuple[str, int, Callable[[Run], float]]]] = [
    ("CPU per guest-hand, ms", 2, lambda run: run.span.cpu_ms_a_guest_hand),
    ("Bet to sight, median, ms", 1, lambda run: run.span.median),
    ("Bet to sight, p99, ms", 1, lambda run: run.span.p99),
    ("Memory per socket, KiB", 0, lambda run: run.bytes_a_socket / 1024),
    ("Bytes per guest-hand", 0, lambda run: run.span.bytes / run.span.guest_hands),
    ("Frames per guest-hand", 1, lambda run: run.span.frames / run.span.guest_hands),
    ("Bytes from Redis per guest-hand", 1, lambda run: run.span.redis_bytes / run.span.guest_hands),
    ("Server, % of a core", 0, lambda run: 100 * run.span.cores),
    ("Generator, % of a core", 0, lambda run: 100 * run.span.generator_cores),
]


def compare(options: Options) -> Iterator[Verdict]:
    names = options.servers or [BASELINE, DEFAULT, "uvicorn"]
    loads = options.loads or LOADS
    for load, tables in ((one, n) for one in loads for n in options.tables or LOADS[one]):
        runs = _in_turn(options, {TITLES[name]: (name, tables) for name in names}, load)
        where = f"the {load} load, {tables} tables"
        _show(where.capitalize(), runs)
        if BASELINE in names and DEFAULT in names:
            yield from _verdicts(where, runs[TITLES[DEFAULT]], runs[TITLES[BASELINE]])


def workers(options: Options) -> Iterator[Verdict]:
    names = (DEFAULT, CLUSTER, LARGE_CLUSTER)
    for tables in options.tables or [TABLES]:
        columns = {TITLES[name]: (name, tables) for name in names}
        columns[f"The four, with {2 * tables} tables"] = LARGE_CLUSTER, 2 * tables
        runs = _in_turn(options, columns, "busy")
        _show(f"Workers on the busy load, {tables} tables", runs)
        one, two, four, doubled = runs.values()
        figure = f"CPU per guest-hand at {tables} tables"
        yield report.ratio(
            f"{figure}, two workers against one process", TWO_WORKERS_LIMIT, _cpu(two), _cpu(one)
        )
        yield report.ratio(
            f"{figure}, four workers against two", FOUR_WORKERS_LIMIT, _cpu(four), _cpu(two)
        )
        as_loaded = (
            f"CPU per guest-hand, four workers at {2 * tables} tables against two at {tables}"
        )
        yield report.ratio(as_loaded, FOUR_WORKERS_LIMIT, _cpu(doubled), _cpu(two))
        fewer, more = ([r.span.redis_bytes / r.span.guest_hands for r in rs] for rs in (two, four))
        yield Verdict(
            f"Bytes from Redis per guest-hand at {tables} tables, four workers against two",
            "no more",
            f"{report.spread(more, 1)} against {report.spread(fewer, 1)}",
            # The answers to the benchmark's own questions vary by a few bytes in a run.
            round(median(more), 1) <= round(median(fewer), 1),
        )


def scale(options: Options) -> Iterator[Verdict]:
    for name in options.ours:
        runs = _in_turn(options, {f"{tables} tables": (name, tables) for tables in (FEW, MANY)})
        _show(f"{MANY} tables against {FEW}, on {TITLES[name]}", runs)
        few, many = map(_cpu, runs.values())
        figure = f"CPU per guest-hand at {MANY} tables against {FEW}, {TITLES[name]}"
        yield report.ratio(figure, SCALE_LIMIT, many, few)


def _in_turn(
    options: Options, columns: dict[str, tuple[str, int]], load: str = "usual"
) -> dict[str, list[Run]]:
    runs: dict[str, list[Run]] = {column: [] for column in columns}
    busy = load == "busy"
    for seed in range(options.runs):
        for column, (name, tables) in columns.items():
            plan = Plan(tables, BUSY_PACE if busy else options.pace)
            runs[column].append(play.run(options, name, plan, tables, seed, busy=busy))
    return runs


def _show(title: str, runs: dict[str, list[Run]]) -> None:
    rows = [
        [label, *(report.spread(map(figure, column), digits) for column in runs.values())]
        for label, digits, figure in FIGURES
    ]
    report.table(title, ["Figure", *runs], rows)


def _cpu(runs: list[Run]) -> list[float]:
    return [run.span.cpu_ms_a_guest_hand for run in runs]


def _verdicts(where: str, ours: list[Run], theirs: list[Run]) -> Iterator[Verdict]:
    figure = f"CPU per guest-hand against Socket.IO, {where}"
    yield report.ratio(figure, CPU_LIMIT, _cpu(ours), _cpu(theirs))
    for name, limit, times in (
        ("median", MEDIAN_MS, [run.span.median for run in ours]),
        ("p99", P99_MS, [run.span.p99 for run in ours]),
    ):
        measured, met = report.spread(times, 0, " ms"), median(times) <= limit
        yield Verdict(f"Bet to sight, {name}, {where}", f"at most {limit} ms", measured, met)
    memory = ([run.bytes_a_socket for run in runs] for runs in (ours, theirs))
    yield report.ratio(f"Memory per socket against Socket.IO, {where}", MEMORY_LIMIT, *memory)
