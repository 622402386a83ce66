"""A process of the load generator, which is written in JavaScript in `load/`."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil

from bench.options import ROOT
from bench.servers import BASELINE, Fault, Overrun, Server, cpu_seconds


class Generator:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def order(self, order: str, **fields: object) -> Any:
        """Carry out one of the orders in `load/main.js`, and return its answer."""
        assert self.process.stdin
        assert self.process.stdout
        print(json.dumps({"order": order, **fields}), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline() or '{"fault": "the generator died"}')
        if "fault" in answer:
            raise (Overrun if answer.get("overrun") else Fault)(answer["fault"])
        return answer["value"]

    def cpu_seconds(self) -> float:
        return cpu_seconds(psutil.Process(self.process.pid))


@contextmanager
def generator(server: Server) -> Iterator[Generator]:
    protocol = "socketio" if server.name == BASELINE else "casino"
    command = ["node", str(ROOT / "bench/load/main.js"), str(server.port), protocol]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield Generator(process)
        finally:
            process.kill()
