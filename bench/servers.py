"""The servers under test, each started on loopback with all the processes that it needs."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Final

import psutil
import redis

from bench.options import ROOT
from scripts.services import Postgres, Redis, free_port

BASELINE: Final = "socketio"
CLUSTER: Final = "cluster"
LARGE_CLUSTER: Final = "cluster4"
WORKERS: Final = {CLUSTER: 2, LARGE_CLUSTER: 4}
TITLES: Final = {
    BASELINE: "Socket.IO",
    "daphne": "Daphne",
    "uvicorn": "uvicorn",
    CLUSTER: "Two Daphne workers, PostgreSQL, Redis",
    LARGE_CLUSTER: "Four Daphne workers, PostgreSQL, Redis",
}
FLAGS: Final = {
    "daphne": [],
    "uvicorn": ["--server", "uvicorn"],
    **{name: ["--workers", str(count)] for name, count in WORKERS.items()},
}
STARTS_WITHIN_SECONDS: Final = 120


class Fault(Exception):
    """A run went wrong, so its figures mean nothing."""


class Overrun(Fault):
    """The fault is one that too much load explains: a refusal, a lost socket or a long wait."""


@dataclass
class Server:
    name: str
    port: int
    pid: int
    service_pids: list[int] = field(default_factory=list)
    redis_url: str = ""
    _own_redis_bytes: int = 0

    def cpu_seconds(self) -> float:
        """Of every process, with those that have ended."""
        return sum(map(cpu_seconds, self._processes()))

    def redis_bytes(self) -> int:
        """Less what it sent in answer to this question."""
        if not self.redis_url:
            return 0
        first, second = (self._redis.info("stats")["total_net_output_bytes"] for _ in range(2))
        self._own_redis_bytes += 2 * (second - first)
        return int(second + (second - first) - self._own_redis_bytes)

    @cached_property
    def _redis(self) -> Any:
        """One for the run, or Redis's greeting would count as the house's traffic."""
        return redis.Redis.from_url(self.redis_url)

    def resident_bytes(self) -> int:
        if self.name == BASELINE:
            # Node's garbage swings by more than its sockets weigh. Python frees its own as it goes.
            for _ in range(2):
                os.kill(self.pid, signal.SIGUSR2)
                time.sleep(0.3)
        return sum(process.memory_info().rss for process in self._processes())

    def _processes(self) -> list[psutil.Process]:
        parents = [psutil.Process(pid) for pid in (self.pid, *self.service_pids)]
        return [*parents, *(child for one in parents for child in one.children(recursive=True))]


def cpu_seconds(process: psutil.Process) -> float:
    # What `clock_getcpuclockid` gives on Linux. It counts nanoseconds, where psutil counts 10 ms.
    clock = ~process.pid << 3 | 2
    try:
        times = process.cpu_times()
        return time.clock_gettime(clock) + times.children_user + times.children_system
    except (psutil.NoSuchProcess, OSError):
        return 0


@contextmanager
def baseline(folder: Path) -> Iterator[Server]:
    port = free_port()
    source = ROOT / "bench/baseline"
    command = ["node", "--import", str(source / "collect.js"), str(source / "server.js"), str(port)]
    with _serving(command, {**os.environ, "NODE_ENV": "production"}, folder, port) as pid:
        yield Server(BASELINE, port, pid)


class Casino:
    """The `casino` command of a checkout, with its data in `folder`."""

    def __init__(self, checkout: Path, folder: Path, name: str) -> None:
        self.checkout, self.folder, self.name = checkout, folder, name
        self.command = [sys.executable, str(checkout / "manage.py")]
        self.service_pids: list[int] = []
        self.environment = {
            **{
                key: value
                for key, value in os.environ.items()
                if not key.startswith(("CASINO_", "DATABASE_URL", "REDIS_URL"))
            },
            "CASINO_DATA": str(folder / "data"),
            "CASINO_JOIN_RATE": "0",
            "PYTHONPATH": str(checkout),
        }

    @contextmanager
    def services(self) -> Iterator[None]:
        with ExitStack() as running:
            if self.name in WORKERS:
                postgres = running.enter_context(Postgres(self.folder / "postgres"))
                layer = running.enter_context(Redis(self.folder / "redis"))
                self.environment |= {"DATABASE_URL": postgres.url(), "REDIS_URL": layer.url()}
                self.service_pids = [postgres.process.pid, layer.process.pid]
            yield

    @contextmanager
    def serve(self) -> Iterator[Server]:
        port = free_port()
        command = [*self.command, "serve", "--port", str(port), *FLAGS[self.name]]
        with _serving(command, self.environment, self.folder, port) as pid:
            redis_url = self.environment.get("REDIS_URL", "")
            yield Server(self.name, port, pid, self.service_pids, redis_url)

    def audit(self) -> None:
        self.run(*self.command, "audit")

    def run(self, *command: str) -> None:
        done = subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True
        )
        if done.returncode:
            raise Fault(f"{' '.join(command)} failed:\n{(done.stdout + done.stderr)[-2000:]}")


@contextmanager
def _serving(
    command: list[str], environment: dict[str, str], folder: Path, port: int
) -> Iterator[int]:
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, cwd=folder, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + STARTS_WITHIN_SECONDS
        while not _is_ready(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise Fault(f"{' '.join(command)} did not start:\n{log.read_text()[-2000:]}")
            time.sleep(0.05)
        yield process.pid
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(15)
        process.kill()
        process.wait()


def _is_ready(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
