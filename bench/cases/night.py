"""A big night: 400 guests arrive within a minute, play a tournament and watch its standings.

Each guest fetches the night's page, gives a name, asks for a seat, fetches the table's page and
opens its socket. A night's TV is on throughout. From the start of the tournament every guest keeps
the standings open, and the host's page refreshes itself. The host's orders go through admin's own
forms, and each is timed to the end of the page that follows it.

Meanwhile ten guests bet without a pause at an unrelated table, from a generator of their own. Their
bets are timed in the quiet house before the night, and in each part of it. At the podium the
standings and /healthz take turns to be fetched over one connection, and the CPU that the server
uses when nothing is fetched is taken off both.
"""

import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPConnection
from itertools import count
from threading import Event
from typing import Final

import psutil

from bench import houses, play, report
from bench.generator import Generator, generator
from bench.houses import Plan
from bench.options import Options
from bench.pit import Pit
from bench.play import BETS_SPREAD_SECONDS, Span
from bench.report import Verdict
from bench.servers import TITLES, Fault, Server

HEADS: Final = 400
ARRIVE_WITHIN_SECONDS: Final = 55
HANDS: Final = 2
TOURNAMENT_PATIENCE_SECONDS: Final = 300
# The unrelated table's hands are short, so that its spans end soon after the parts that they time.
BYSTANDERS_SPREAD_SECONDS: Final = 5
QUIET_SECONDS: Final = 12
REFRESH_SECONDS: Final = 2
BETWEEN_ORDERS_SECONDS: Final = 1
TURNS, REQUESTS_A_TURN = 5, 200
NIGHT: Final = "gala"
QUIET: Final = "a quiet house"

REQUEST_LIMIT, ORDER_LIMIT_SECONDS, SIGHT_LIMIT = 5, 1, 1.5
REQUESTS: Final = {
    "/healthz": ("/healthz", {}),
    "the standings": (f"/api/nights/{NIGHT}/standings", {}),
    "the standings in gzip": (f"/api/nights/{NIGHT}/standings", {"Accept-Encoding": "gzip"}),
}


@dataclass
class Night:
    parts: dict[str, Span] = field(default_factory=dict)
    order_seconds: dict[str, float] = field(default_factory=dict)
    request_ms: dict[str, float] = field(default_factory=dict)
    pushed: dict[str, int] = field(default_factory=dict)
    threads: int = 0

    @property
    def seating_cpu_seconds(self) -> float:
        arrivals = self.parts["the arrivals"]
        return arrivals.cpu_seconds - self.parts[QUIET].cores * arrivals.seconds


def night(options: Options) -> Iterator[Verdict]:
    for name in options.ours:
        runs = [_run(options, name) for _ in range(options.runs)]
        _show(f"A night of {HEADS}, on {TITLES[name]}", runs)
        health, *standings = REQUESTS
        for what in standings:
            costs = ([run.request_ms[which] for run in runs] for which in (what, health))
            figure = f"CPU of {what} against {health}, {TITLES[name]}"
            yield report.ratio(figure, REQUEST_LIMIT, *costs)
        slowest = sorted(max(run.order_seconds.values()) for run in runs)
        yield Verdict(
            f"A host's slowest order, {TITLES[name]}",
            f"within {ORDER_LIMIT_SECONDS} s",
            report.spread(slowest, 2, " s"),
            slowest[len(slowest) // 2] <= ORDER_LIMIT_SECONDS,
        )
        for part in list(runs[0].parts)[1:]:
            sights = ([run.parts[which].median for run in runs] for which in (part, QUIET))
            figure = f"An unrelated table's bet to sight during {part}, {TITLES[name]}"
            yield report.ratio(figure, SIGHT_LIMIT, *sights)


def _run(options: Options, name: str) -> Night:
    found = Night()
    with (
        houses.opened(options, name, Plan(1, 0)) as house,
        generator(house.server) as bystanders,
        generator(house.server) as party,
        _every(0.1, lambda: _count_threads(house.server, found)),
    ):
        assert house.casino
        server, pit, seeds = house.server, Pit(house.casino, house.server), count()

        def during(part: str, work: Callable[[], object]) -> None:
            span = found.parts[part] = _timing_bets(server, bystanders, seeds, work)
            report.note(f"{TITLES[name]}, {part}: {span.median:.1f} ms, server {span.cores:.0%}")

        def order(title: str, path: str, /, **typed: object) -> None:
            found.order_seconds[title] = pit.submit(f"/admin/pit/{path}", **typed)

        def tournament() -> None:
            party.order("contend", spread=BETS_SPREAD_SECONDS * 1000)
            order("Start a tournament", f"{at}/tournament/start/", hands=HANDS)
            patience = TOURNAMENT_PATIENCE_SECONDS * 1000
            found.pushed = party.order("podium", night=NIGHT, patience=patience)

        def last_orders() -> None:
            orders: dict[str, tuple[str, dict[str, str]]] = {
                "End the tournament": (f"{at}/tournament/end/", {}),
                "Pause all": (f"{at}/pause/", {}),
                "Resume all": (f"{at}/resume/", {}),
                "Announce": (announce, {"text": "Supper is served", "to": f"night-{number}"}),
                "Start another": (f"{at}/tournament/start/", {}),
                "Stop it early": (f"{at}/tournament/stop/", {}),
            }
            for title, (path, typed) in orders.items():
                order(title, path, **typed)
                time.sleep(BETWEEN_ORDERS_SECONDS)
            party.order("goodnight")
            order("Close the night", f"{at}/close/")

        play.warm_up(house, bystanders)
        bystanders.order("seat", places=house.places)
        play.announce(options, server)
        during(QUIET, lambda: time.sleep(QUIET_SECONDS))
        order("Start the night", "nights/start/", heads=HEADS, title=NIGHT, pace=options.pace)
        [number] = re.findall(r"/night/(\d+)/", pit.page)
        at, announce = f"nights/{number}", f"announce/?next=/admin/table/night/{number}/change/"
        within = ARRIVE_WITHIN_SECONDS * 1000
        during(
            "the arrivals", lambda: party.order("arrive", night=NIGHT, heads=HEADS, within=within)
        )
        with _every(REFRESH_SECONDS, pit.refresh):
            during("the tournament", tournament)
            during("the podium", lambda: time.sleep(BYSTANDERS_SPREAD_SECONDS))
        found.request_ms = _request_ms(server)
        with _every(REFRESH_SECONDS, pit.refresh):
            during("the host's orders", last_orders)
    return found


def _timing_bets(
    server: Server, bystanders: Generator, seeds: Iterator[int], work: Callable[[], object]
) -> Span:
    """The unrelated table plays whole hands until the work is done."""
    spread = BYSTANDERS_SPREAD_SECONDS * 1000

    def meanwhile() -> None:
        with ThreadPoolExecutor(1) as thread:
            working = thread.submit(work)
            while not working.done():
                bystanders.order("hands", seed=next(seeds), spread=spread, hands=1, paid=True)
            working.result()

    return play.measure(server, bystanders, meanwhile)


@contextmanager
def _every(seconds: float, chore: Callable[[], None]) -> Iterator[None]:
    over = Event()

    def repeat() -> None:
        while not over.wait(seconds):
            chore()

    with ThreadPoolExecutor(1) as thread:
        repeating = thread.submit(repeat)
        try:
            yield
        finally:
            over.set()
        repeating.result()


def _count_threads(server: Server, found: Night) -> None:
    parent = psutil.Process(server.pid)
    found.threads = max(found.threads, *(p.num_threads() for p in (parent, *parent.children())))


def _request_ms(server: Server) -> dict[str, float]:
    def spent(work: Callable[[], object]) -> tuple[float, float]:
        cpu, began = server.cpu_seconds(), time.monotonic()
        work()
        return server.cpu_seconds() - cpu, time.monotonic() - began

    def fetch(path: str, headers: dict[str, str]) -> None:
        for _ in range(REQUESTS_A_TURN):
            line.request("GET", path, headers=headers)
            answer = line.getresponse()
            answer.read()
            if answer.status != 200:
                raise Fault(f"{path} answered {answer.status}")

    idle_cpu, idle_seconds = spent(lambda: time.sleep(BYSTANDERS_SPREAD_SECONDS))
    totals = dict.fromkeys(REQUESTS, 0.0)
    with closing(HTTPConnection("127.0.0.1", server.port)) as line:
        for what in [*REQUESTS] * TURNS:
            cpu, seconds = spent(partial(fetch, *REQUESTS[what]))
            totals[what] += cpu - seconds * idle_cpu / idle_seconds
    return {what: 1000 * cpu / (TURNS * REQUESTS_A_TURN) for what, cpu in totals.items()}


def _show(title: str, runs: list[Night]) -> None:
    first = runs[0]
    rows: list[tuple[str, int, list[float]]] = [
        (
            "CPU of their arrival, pages and sockets too, s",
            1,
            [run.seating_cpu_seconds for run in runs],
        ),
        ("Most threads in a process", 0, [run.threads for run in runs]),
        ("Standings pushed to a phone, most", 0, [run.pushed["messages"] for run in runs]),
        ("Their KiB", 0, [run.pushed["bytes"] / 1024 for run in runs]),
        *((f"CPU of {k}, ms", 2, [run.request_ms[k] for run in runs]) for k in first.request_ms),
        *((f"{k}, s", 2, [run.order_seconds[k] for run in runs]) for k in first.order_seconds),
    ]
    cells = ([figure, report.spread(values, digits)] for figure, digits, values in rows)
    report.table(title, ["Figure", "Measured"], cells)
    parts = {part: [run.parts[part] for run in runs] for part in first.parts}
    report.table(
        "An unrelated table meanwhile",
        ["During", "Bet to sight, median, ms", "p99, ms", "Server, % of a core"],
        (
            [
                part.capitalize(),
                report.spread((span.median for span in spans), 1),
                report.spread((span.p99 for span in spans), 1),
                report.spread(100 * span.cores for span in spans),
            ]
            for part, spans in parts.items()
        ),
    )
