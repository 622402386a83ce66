"""The most guests that a server holds at the normal pace, found in a few tries.

Each size gets one run. The search starts at 200 tables and stops at 1,500, and says whether the
server, the generator or the machine was the limit.
"""

import math
from collections.abc import Iterator
from typing import Final, NamedTuple

from bench import play, report
from bench.houses import GUESTS, Plan
from bench.options import Options
from bench.play import Span
from bench.report import Verdict
from bench.servers import BASELINE, CLUSTER, TITLES, WORKERS, Overrun

P99_UNDER_MS: Final = 250
FIRST, MOST, STRIDE = 200, 1_500, 10
CLOSE_ENOUGH: Final = 1.1
# Shares of a core, and of the machine, beyond which there is nothing left to give.
FULL: Final = 0.9
GENERATOR_LATE_MS: Final = 100


class Try(NamedTuple):
    tables: int
    span: Span | None
    """None if the server refused a command, lost a socket or never caught up."""
    trouble: str = ""

    @property
    def held(self) -> bool:
        return self.span is not None and self.span.p99 < P99_UNDER_MS


def capacity(options: Options) -> Iterator[Verdict]:
    for name in options.servers or [BASELINE, "daphne", CLUSTER]:
        tries: list[Try] = []
        while len(tries) < options.steps and (tables := next_size(name, tries)):
            tries.append(_try(options, name, tables))
        report.table(
            f"Capacity of {TITLES[name]}: {conclusion(tries)}",
            ["Guests", "p99, ms", "Server, % of a core", "Generator, % of a core", "Outcome"],
            map(_row, sorted(tries, key=lambda one: one.tables)),
        )
    yield from ()


def next_size(name: str, tries: list[Try]) -> int | None:
    """Aim at a full core until a try fails, and then halve the gap."""
    if not tries:
        return FIRST
    best = max((one for one in tries if one.held), key=lambda one: one.tables, default=None)
    low = best.tables if best else 0
    high = min((one.tables for one in tries if not one.held), default=None)
    if high and high <= low * CLOSE_ENOUGH:
        return None
    if high:
        aim = (low + high) / 2
    else:
        assert best
        assert best.span
        processes = min(WORKERS.get(name, 1), 2)
        aim = low * max(FULL * processes / best.span.cores, 1.25)
    tables = min(round(aim / STRIDE) * STRIDE, MOST)
    return None if tables in (low, high) else tables


def conclusion(tries: list[Try]) -> str:
    most = max((one.tables for one in tries if one.held), default=0) * GUESTS
    failed = min((one for one in tries if not one.held), key=lambda one: one.tables, default=None)
    if failed is None:
        return f"at least {most:,} guests, which was the most tried"
    if not most:
        return f"under {failed.tables * GUESTS:,} guests, where the limit was {_limit(failed)}"
    return f"{most:,} guests. At {failed.tables * GUESTS:,} the limit was {_limit(failed)}"


def _limit(failed: Try) -> str:
    span = failed.span
    if span is None:
        return f"a fault ({failed.trouble})"
    if span.machine_busy > FULL:
        return "the machine, whose cores were all in use"
    if span.generator_cores > FULL or span.lateness > GENERATOR_LATE_MS:
        return "the generator, not the server"
    return "the server"


def _try(options: Options, name: str, tables: int) -> Try:
    # Houses come in few sizes, so that few have to be built. The tables left over stand idle.
    plan = Plan(FIRST * math.ceil(tables / FIRST), pace=1)
    try:
        return Try(tables, play.run(options, name, plan, tables, seed=0).span)
    except Overrun as trouble:
        report.note(f"{TITLES[name]}, {tables} tables: {trouble}")
        return Try(tables, None, str(trouble))


def _row(one: Try) -> list[str]:
    span = one.span
    figures = (span.p99, 100 * span.cores, 100 * span.generator_cores) if span else ()
    cells = [f"{figure:,.0f}" for figure in figures] or [""] * 3
    return [f"{one.tables * GUESTS:,}", *cells, "held" if one.held else one.trouble or "too slow"]
