"""Prometheus metrics, on a port of their own. One scrape covers every worker behind it."""

import asyncio
import dataclasses
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Final, NamedTuple, TypeAlias

import msgspec
from prometheus_client import PROCESS_COLLECTOR, CollectorRegistry, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from casino.config.environment import BadSetting
from casino.config.network import Address
from table.live.vitals import Vitals

# One number, or one for each value of a label.
Figure: TypeAlias = float | dict[str, float]

REPORT_SECONDS: Final = 1
SILENT_SECONDS: Final = 5
FAMILIES: Final[dict[str, type[CounterMetricFamily | GaugeMetricFamily]]] = {
    "counter": CounterMetricFamily,
    "gauge": GaugeMetricFamily,
}
PROCESS_FIGURES: Final = {
    "process_cpu_seconds": {"kind": "counter", "help": "CPU time used."},
    "process_resident_memory_bytes": {"kind": "gauge", "help": "Memory in use."},
    "process_open_fds": {"kind": "gauge", "help": "Open files and sockets."},
    "process_max_fds": {"kind": "gauge", "help": "The most that may be open."},
}


class Report(NamedTuple):
    worker: int
    figures: dict[str, Figure]


async def keep_reporting(
    worker: int, vitals: Callable[[], Vitals], send: Callable[[bytes], None], *, again: bool
) -> None:
    """From the event loop, so that a worker whose loop is stuck falls silent."""
    send(_report(worker, vitals()))
    while again:
        await asyncio.sleep(REPORT_SECONDS)
        send(_report(worker, vitals()))


def _report(worker: int, vitals: Vitals) -> bytes:
    figures: dict[str, Figure] = {}
    for field in dataclasses.fields(vitals):
        value = getattr(vitals, field.name)
        figures[f"casino_{field.name}"] = dict(value) if "label" in field.metadata else float(value)
    for family in PROCESS_COLLECTOR.collect():
        if family.name in PROCESS_FIGURES:
            figures[family.name] = family.samples[0].value
    return msgspec.msgpack.encode(Report(worker, figures))


class Board(Collector):
    """Each worker's latest report. Counters stay apart, since each restarts with its worker."""

    def __init__(self, workers: int) -> None:
        self._latest: dict[int, tuple[float, dict[str, Figure]]] = {}
        self._replaced: Counter[int] = Counter()
        self.expect(workers)

    def expect(self, workers: int) -> None:
        self.workers = range(1, workers + 1)

    def publish(self, host: Address, port: int) -> int:
        """Answer scrapes from a thread. Returns the port."""
        registry = CollectorRegistry()
        registry.register(self)
        try:
            server, _ = start_http_server(port, str(host), registry)
        except OSError as error:
            raise BadSetting(
                f"Metrics cannot be served on {host} port {port}: {error.strerror}. "
                "Give another --metrics-port or --metrics-host."
            ) from error
        return int(server.server_port)

    def post(self, encoded: bytes) -> None:
        worker, figures = msgspec.msgpack.decode(encoded, type=Report)
        self._latest[worker] = time.monotonic(), figures

    def strike_off(self, worker: int) -> None:
        self._latest.pop(worker, None)
        self._replaced[worker] += 1

    def collect(self) -> Iterator[Metric]:
        heard = {
            worker: figures
            for worker, (at, figures) in self._latest.copy().items()
            if worker in self.workers and time.monotonic() - at < SILENT_SECONDS
        }
        up = {worker: worker in heard for worker in self.workers}
        yield _family("casino_worker_up", up, "gauge", "0 while it has stopped reporting.")
        replaced = {worker: self._replaced[worker] for worker in self.workers}
        yield _family("casino_worker_replacements", replaced, "counter", "Times it ended.")
        ours = {f"casino_{field.name}": field.metadata for field in dataclasses.fields(Vitals)}
        for name, about in {**ours, **PROCESS_FIGURES}.items():
            figures = {worker: said[name] for worker, said in heard.items() if name in said}
            yield _family(name, figures, about["kind"], about["help"], about.get("label", ""))


def _family(
    name: str, figures: Mapping[int, Figure], kind: str, meaning: str, label: str = ""
) -> Metric:
    family = FAMILIES[kind](name, meaning, labels=["worker", label] if label else ["worker"])
    for worker, figure in sorted(figures.items()):
        if isinstance(figure, dict):
            for key, value in sorted(figure.items()):
                family.add_metric([str(worker), key], value)
        else:
            family.add_metric([str(worker)], float(figure))
    return family
