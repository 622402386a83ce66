"""One run: a server is warmed up, tables of ten play on it, and a span of that is measured.

A new server rushes through 36 hands, seats its guests and plays for 17 seconds before the span.
The tables' hands are staggered evenly. Ours start 1 to 65 hands into a shoe, so that no shuffle
falls in the span. They are unlisted, and their guests come from `POST /api/guest` with no limit on
joining. The commands that count are those sent during the span. Node collects its garbage before
both readings of memory.

A run is void if a command is refused, a socket closes, a version is skipped, a result is missing or
overdue, or a result's stakes are not those that were bet. After the span, every guest must get the
result of each hand for which all said Ready, and our books must pass `casino audit`.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

import psutil

from bench import houses
from bench.generator import Generator, generator
from bench.houses import GUESTS, House, Plan
from bench.options import Options
from bench.report import note
from bench.servers import TITLES, Server

BETS_SPREAD_SECONDS: Final = 10
BUSY_APART_MS: Final = 2000
# About when the last of ten such guests says Ready.
BUSY_BETTING_SECONDS: Final = 6
# Averages at pace 1, from the close of bets to the result and from there to the next hand.
DEALING_SECONDS: Final = 12
PAYING_SECONDS: Final = 5
WARM_UP_HANDS: Final = 6
# As fast as a socket's allowance of commands permits.
RUSHED_SPREAD_MS: Final = 150


@dataclass(frozen=True)
class Span:
    """What was measured. Times of sight and the generator's lateness are in milliseconds."""

    seconds: float
    cpu_seconds: float
    generator_cpu_seconds: float
    machine_busy: float
    """The share of all cores that was in use, by anything."""
    guest_hands: float
    median: float
    p99: float
    redis_bytes: int
    """All that Redis sent, to any client."""
    bytes: int
    frames: int
    lateness: float
    version: int

    @property
    def cpu_ms_a_guest_hand(self) -> float:
        return 1000 * self.cpu_seconds / self.guest_hands

    @property
    def cores(self) -> float:
        return self.cpu_seconds / self.seconds

    @property
    def generator_cores(self) -> float:
        return self.generator_cpu_seconds / self.seconds


@dataclass(frozen=True)
class Run:
    span: Span
    bytes_a_socket: float


def run(
    options: Options, name: str, plan: Plan, tables: int, seed: int, *, busy: bool = False
) -> Run:
    """Play at so many of the plan's tables. `busy` guests move 0 to 2 seconds apart."""
    with houses.opened(options, name, plan) as house, generator(house.server) as load:
        warm_up(house, load)
        empty = house.server.resident_bytes()
        warm_up(house, load)  # Again, in case collecting garbage cost Node any compiled code.
        load.order("seat", places=house.places[:tables])
        betting = BUSY_BETTING_SECONDS if busy else BETS_SPREAD_SECONDS
        cycle = betting + (DEALING_SECONDS + PAYING_SECONDS) * plan.pace
        apart = BUSY_APART_MS if busy else 0
        load.order("play", seed=seed, spread=betting * 1000, apart=apart, cycle=cycle * 1000)
        # By then there are tables at every stage of a hand, and the load is steady.
        time.sleep((DEALING_SECONDS + PAYING_SECONDS) * plan.pace)
        announce(options, house.server)
        span = measure(house.server, load, lambda: time.sleep(options.seconds))
        grown = house.server.resident_bytes() - empty
        load.order("results")
    note(
        f"{TITLES[name]}, {tables} tables: {span.cpu_ms_a_guest_hand:.2f} ms a guest-hand, "
        f"p99 {span.p99:.0f} ms, server {span.cores:.0%}, generator {span.generator_cores:.0%}"
    )
    return Run(span, grown / (tables * GUESTS))


def warm_up(house: House, load: Generator) -> None:
    """Rush through some hands, so that imports, caches and Node's compiler are not measured."""
    load.order("seat", places=house.warm_ups)
    load.order("hands", seed=0, spread=RUSHED_SPREAD_MS, hands=WARM_UP_HANDS, paid=True)
    load.order("leave")


def announce(options: Options, server: Server) -> None:
    if options.verbose:
        note(f"Measuring {TITLES[server.name]} for {options.seconds:g} s: pid {server.pid}")


def measure(server: Server, load: Generator, meanwhile: Callable[[], object]) -> Span:
    def clocks() -> tuple[float, float, float]:
        return time.monotonic(), server.cpu_seconds(), load.cpu_seconds()

    load.order("begin")
    redis_before = server.redis_bytes()
    before = clocks()
    psutil.cpu_percent()
    meanwhile()
    seconds, cpu, own_cpu = (now - then for now, then in zip(clocks(), before, strict=True))
    busy, redis_bytes = psutil.cpu_percent() / 100, server.redis_bytes() - redis_before
    return Span(seconds, cpu, own_cpu, busy, redis_bytes=redis_bytes, **load.order("end"))
