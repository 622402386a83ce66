"""How much a crowd at one table delays those who are seated at it.

The watchers have a generator of their own. Two hands a run give 60 bets, so p99 is close to the
slowest bet.
"""

import math
from collections.abc import Iterator
from typing import Final

from bench import houses, play, report
from bench.generator import generator
from bench.houses import Plan
from bench.options import Options
from bench.play import BETS_SPREAD_SECONDS, Span
from bench.report import Verdict
from bench.servers import TITLES

CROWD: Final = 1_000
LIMIT: Final = 2


def watchers(options: Options) -> Iterator[Verdict]:
    for name in options.ours:
        pairs = [[_run(options, name, n, seed) for n in (0, CROWD)] for seed in range(options.runs)]
        both = alone, watched = list(zip(*pairs, strict=True))
        report.table(
            f"Watchers, on {TITLES[name]}",
            ["Figure", "None", f"{CROWD:,} watchers"],
            [
                [
                    "Bet to sight, median, ms",
                    *(report.spread((s.median for s in r), 1) for r in both),
                ],
                ["Bet to sight, p99, ms", *(report.spread((s.p99 for s in r), 1) for r in both)],
                ["Server, % of a core", *(report.spread(100 * s.cores for s in r) for r in both)],
            ],
        )
        figure = f"Seated guests' p99 with {CROWD:,} watchers against none, {TITLES[name]}"
        yield report.ratio(figure, LIMIT, (s.p99 for s in watched), (s.p99 for s in alone))


def _run(options: Options, name: str, crowd: int, seed: int) -> Span:
    # One table takes bets for only a third of its time, so here the seconds count betting alone.
    hands = math.ceil(options.seconds / BETS_SPREAD_SECONDS)
    with (
        houses.opened(options, name, Plan(1, options.pace)) as house,
        generator(house.server) as seated,
        generator(house.server) as rail,
    ):
        play.warm_up(house, seated)
        rail.order("watch", places=[{**house.places[0], "cookies": []}] * crowd)
        seated.order("seat", places=house.places)
        play.announce(options, house.server)
        plan = {"seed": seed, "spread": BETS_SPREAD_SECONDS * 1000, "hands": hands, "paid": False}
        span = play.measure(house.server, seated, lambda: seated.order("hands", **plan))
        rail.order("catchUp", version=span.version)
    report.note(f"{TITLES[name]}, {crowd} watchers: p99 {span.p99:.0f} ms, server {span.cores:.0%}")
    return span
