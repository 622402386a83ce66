"""Ours against Socket.IO on the same load, and ours on a large load against a small one.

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
from bench.servers import BASELINE, TITLES

CPU_LIMITS: Final = {"daphne": 2.5, "uvicorn": 1.5}
MEMORY_LIMIT: Final = 1.5
P99_WITHIN_MS: Final = 100
FEW, MANY, SCALE_LIMIT = 20, 200, 1.2

FIGURES: Final[list[tuple[str, int, Callable[[Run], float]]]] = [
    ("CPU per guest-hand, ms", 2, lambda run: run.span.cpu_ms_a_guest_hand),
    ("Bet to sight, median, ms", 1, lambda run: run.span.median),
    ("Bet to sight, p99, ms", 1, lambda run: run.span.p99),
    ("Memory per socket, KiB", 0, lambda run: run.bytes_a_socket / 1024),
    ("Bytes per guest-hand", 0, lambda run: run.span.bytes / run.span.guest_hands),
    ("Frames per guest-hand", 1, lambda run: run.span.frames / run.span.guest_hands),
    ("Server, % of a core", 0, lambda run: 100 * run.span.cores),
    ("Generator, % of a core", 0, lambda run: 100 * run.span.generator_cores),
]


def compare(options: Options) -> Iterator[Verdict]:
    names = options.servers or [BASELINE, *CPU_LIMITS]
    for tables in options.tables or [30, 100]:
        runs = _in_turn(options, {TITLES[name]: (name, tables) for name in names})
        _show(f"{tables} tables", runs)
        for name in names:
            if BASELINE in names and name in CPU_LIMITS:
                yield from _verdicts(name, tables, runs[TITLES[name]], runs[TITLES[BASELINE]])


def scale(options: Options) -> Iterator[Verdict]:
    for name in options.ours:
        runs = _in_turn(options, {f"{tables} tables": (name, tables) for tables in (FEW, MANY)})
        _show(f"{MANY} tables against {FEW}, on {TITLES[name]}", runs)
        few, many = map(_cpu, runs.values())
        figure = f"CPU per guest-hand at {MANY} tables against {FEW}, {TITLES[name]}"
        yield report.ratio(figure, SCALE_LIMIT, many, few)


def _in_turn(options: Options, columns: dict[str, tuple[str, int]]) -> dict[str, list[Run]]:
    runs: dict[str, list[Run]] = {column: [] for column in columns}
    for seed in range(options.runs):
        for column, (name, tables) in columns.items():
            runs[column].append(play.run(options, name, Plan(tables, options.pace), tables, seed))
    return runs


def _show(title: str, runs: dict[str, list[Run]]) -> None:
    rows = [
        [label, *(report.spread(map(figure, column), digits) for column in runs.values())]
        for label, digits, figure in FIGURES
    ]
    report.table(title, ["Figure", *runs], rows)


def _cpu(runs: list[Run]) -> list[float]:
    return [run.span.cpu_ms_a_guest_hand for run in runs]


def _verdicts(name: str, tables: int, ours: list[Run], theirs: list[Run]) -> Iterator[Verdict]:
    where = f"against Socket.IO, {TITLES[name]}, {tables} tables"
    yield report.ratio(f"CPU per guest-hand {where}", CPU_LIMITS[name], _cpu(ours), _cpu(theirs))
    later = [one.span.p99 - other.span.p99 for one, other in zip(ours, theirs, strict=True)]
    yield Verdict(
        f"p99 from bet to sight {where}",
        f"at most {P99_WITHIN_MS} ms more",
        report.spread(later, 0, " ms"),
        median(later) <= P99_WITHIN_MS,
    )
    memory = ([run.bytes_a_socket for run in runs] for runs in (ours, theirs))
    yield report.ratio(f"Memory per socket {where}", MEMORY_LIMIT, *memory)
