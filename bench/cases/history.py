"""The cost of a hand, a connect and admin's lists, at a table with a long past and a short one.

All the history is at the table in play, with three wagers a hand, and it passes the audit. Hands
are played at pace 0, and each figure is the server's CPU.
"""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from http.cookiejar import CookieJar
from typing import Final
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from bench import houses, play, report
from bench.generator import Generator, generator
from bench.houses import House, Plan
from bench.options import Options
from bench.report import Verdict
from bench.servers import TITLES, Fault

SHORT, LONG, LIMIT = 1_000, 100_000, 1.3
HANDS, SOCKETS_A_GUEST, VISITS = 10, 10, 5
LISTS: Final = {
    "Admin's hands": "table/hand/",
    "Admin's hands at the table": "table/hand/?table={table}",
    "Admin's ledger": "table/entry/",
    "Admin's ledger at the table": "table/entry/?table={table}",
    "Admin's guests": "table/guest/",
    "Admin's tables": "table/table/",
    "Admin's floor": "",
}


class Admin:
    """A host who has logged in."""

    def __init__(self, house: House) -> None:
        assert house.casino
        self.site = f"http://127.0.0.1:{house.server.port}/admin/"
        jar, password = CookieJar(), secrets.token_urlsafe()
        self.http = build_opener(ProxyHandler({}), HTTPCookieProcessor(jar))
        house.casino.environment["DJANGO_SUPERUSER_PASSWORD"] = password
        account = ["--noinput", "--username=bench", "--email=bench@example.com"]
        house.casino.run(*house.casino.command, "createsuperuser", *account)
        self.visit("login/")
        token = next(cookie.value for cookie in jar if cookie.name == "csrftoken")
        form = {"username": "bench", "password": password, "csrfmiddlewaretoken": token}
        self.http.open(f"{self.site}login/?next=/admin/", urlencode(form).encode()).close()

    def visit(self, path: str) -> None:
        with self.http.open(self.site + path, timeout=120) as page:
            if page.url != self.site + path or b"errorlist" in page.read():
                raise Fault(f"admin refused {path}")


def history(options: Options) -> Iterator[Verdict]:
    name = options.ours[0]
    costs: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    # Both servers stay up for all the runs, since auditing the long past takes minutes.
    with ExitStack() as running:
        sides = {}
        for hands in (SHORT, LONG):
            house = running.enter_context(houses.opened(options, name, Plan(1, 0, hands)))
            sides[hands] = house, running.enter_context(generator(house.server)), Admin(house)
        for seed in range(1 + options.runs):
            for hands, side in sides.items():
                for figure, milliseconds in _costs(*side, seed):
                    costs[figure][hands].append(milliseconds)
        report.note("Auditing")
    # The first round only warms up.
    pairs = {figure: (cost[SHORT][1:], cost[LONG][1:]) for figure, cost in costs.items()}
    report.table(
        f"History, on {TITLES[name]}",
        ["Server CPU, ms", f"{SHORT:,} hands", f"{LONG:,} hands"],
        ([figure, *(report.spread(runs, 1) for runs in pair)] for figure, pair in pairs.items()),
    )
    for figure, (short, long) in pairs.items():
        yield report.ratio(f"{figure}, after {LONG:,} hands against {SHORT:,}", LIMIT, long, short)


def _costs(house: House, load: Generator, admin: Admin, seed: int) -> Iterator[tuple[str, float]]:
    def cost(work: Callable[[], object], times: int = 1) -> float:
        before = house.server.cpu_seconds()
        for _ in range(times):
            work()
        return 1000 * (house.server.cpu_seconds() - before) / times

    (place,) = house.places
    load.order("seat", places=[place])
    rush = {"seed": seed, "spread": play.RUSHED_SPREAD_MS, "hands": HANDS, "paid": True}
    yield "A hand", cost(partial(load.order, "hands", **rush)) / HANDS
    sockets = [{**place, "cookies": [cookie]} for cookie in place["cookies"]] * SOCKETS_A_GUEST
    yield "A connect", cost(partial(load.order, "watch", places=sockets)) / len(sockets)
    load.order("leave")
    for figure, path in LISTS.items():
        # The table `main` is the first.
        visit = partial(admin.visit, path.format(table=2))
        visit()
        yield figure, cost(visit, VISITS)
