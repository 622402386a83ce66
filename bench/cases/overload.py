"""Twice as many guests as a server can hold, on the busy load.

The server is not confined: its capacity is found first. Guests arrive steadily and play at once,
until p99 from a command to its answer stays over 250 ms or someone is turned away. Then twice that
many come to a new server within 20 seconds, and those who are turned away keep trying as a browser
does. Five seated guests a second reload all along. There is one run, since it counts faults.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Final, NamedTuple

from bench import houses, play, report
from bench.cases.capacity import P99_UNDER_MS
from bench.cases.compare import BUSY_PACE
from bench.generator import generator
from bench.houses import GUESTS, Plan
from bench.options import Options
from bench.report import Verdict
from bench.servers import TITLES, Fault

PLAN: Final = Plan(1_000, BUSY_PACE)
STEADY_GUESTS_A_SECOND: Final = 60
RUSH_SECONDS: Final = 20
LOOK_SECONDS: Final = 2
SPAN_SECONDS: Final = 10
SPANS: Final = 9
MEMORY_GROWS: Final = 1.15
MIB: Final = 1024 * 1024


class Tally(NamedTuple):
    """Of one span. Times are in milliseconds."""

    seated: int
    median: float
    p99: float
    turned_away: int
    refusal_median: float
    unavailable: int
    reloads: int
    shut_out: int
    cores: float
    memory: int


def overload(options: Options) -> Iterator[Verdict]:
    for name in options.ours:
        tables = 2 * _capacity(options, name) // GUESTS
        rate = tables * GUESTS / RUSH_SECONDS
        with _throng(options, name, tables, rate, SPAN_SECONDS) as tallies:
            spans = list(islice(tallies, SPANS))
        _show(f"{tables * GUESTS:,} guests, twice the capacity of {TITLES[name]}", spans)
        where = f"at twice the capacity, {TITLES[name]}"
        if not any(span.turned_away for span in spans):
            report.note("Nobody was turned away.")
        for what, count in (
            ("Commands that got `unavailable`", sum(span.unavailable for span in spans)),
            ("Seated guests who were shut out", sum(span.shut_out for span in spans)),
        ):
            yield Verdict(f"{what} {where}", "none", f"{count:,}", not count)
        figure = f"Memory at the end against a minute before, {where}"
        yield report.ratio(figure, MEMORY_GROWS, [spans[-1].memory], [spans[-7].memory])


def _capacity(options: Options, name: str) -> int:
    most, slow, held = PLAN.tables * GUESTS // 2, 0, 0
    with _throng(options, name, PLAN.tables, STEADY_GUESTS_A_SECOND, LOOK_SECONDS) as tallies:
        for tally in islice(tallies, most // (STEADY_GUESTS_A_SECOND * LOOK_SECONDS)):
            slow = slow + 1 if tally.p99 > P99_UNDER_MS else 0
            held = held if slow else tally.seated
            if tally.turned_away or slow == 3:
                report.note(f"{TITLES[name]} holds {held:,} busy guests")
                return held
    raise Fault(f"{TITLES[name]} holds over {most:,} guests, and the house has only twice as many")


@contextmanager
def _throng(
    options: Options, name: str, tables: int, rate: float, seconds: float
) -> Iterator[Iterator[Tally]]:
    with houses.opened(options, name, PLAN) as house, generator(house.server) as load:
        server = house.server

        def tallies() -> Iterator[Tally]:
            while True:
                before = server.cpu_seconds()
                time.sleep(seconds)
                cores = (server.cpu_seconds() - before) / seconds
                tally = Tally(**load.order("tally"), cores=cores, memory=server.resident_bytes())
                if options.verbose:
                    report.note(str(tally))
                yield tally

        play.warm_up(house, load)
        load.order("throng", places=house.places[:tables], rate=rate, apart=play.BUSY_APART_MS)
        yield tallies()


def _show(title: str, spans: list[Tally]) -> None:
    head = ["Until, s", "Seated", "Answer, median, ms", "p99, ms", "Turned away", "In, median, ms"]
    head += ["`unavailable`", "Reloads", "Shut out", "% of a core", "Memory, MiB"]
    rows = (
        (SPAN_SECONDS * number, *span._replace(cores=100 * span.cores, memory=span.memory // MIB))
        for number, span in enumerate(spans, start=1)
    )
    report.table(title, head, ([f"{figure:,.0f}" for figure in row] for row in rows))
