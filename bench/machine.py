"""The hardware and the versions that the figures belong to."""

import json
import os
import platform
import re
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from typing import Final

import psutil

from bench import report
from bench.options import ROOT, SCRATCH, Options

PACKAGES: Final = ["Django", "Channels", "Daphne", "uvicorn"]


def describe(options: Options) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = psutil.virtual_memory().total / 2**30
    socket_io = json.loads((ROOT / "node_modules/socket.io/package.json").read_text())["version"]
    python = [f"Python {platform.python_version()}", *(f"{p} {version(p)}" for p in PACKAGES)]
    rows = [
        ("Processor", f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"),
        ("Memory", f"{memory:.0f} GiB"),
        ("Disk", f"{_fsync_ms():.2f} ms to append 4 KiB and fsync"),
        ("System", f"{platform.system()} {platform.release()}"),
        ("Load before starting", f"{os.getloadavg()[0]:.2f}"),
        ("Ours", ", ".join([*python, f"SQLite {sqlite3.sqlite_version}"])),
        ("Baseline", f"Node {_version_of('node')}, Socket.IO {socket_io}"),
        ("Cluster", f"PostgreSQL {_version_of('psql')}, Redis {_version_of('redis-server')}"),
        ("Runs", f"{options.runs} of {options.seconds:g} s each, at pace {options.pace:g}"),
    ]
    report.table("Machine", ["Part", "Was"], rows)


def _version_of(program: str) -> str:
    if not shutil.which(program):
        return "not installed"
    said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    return str(re.findall(r"\d+(?:\.\d+)+", said)[0])


def _fsync_ms() -> float:
    SCRATCH.mkdir(exist_ok=True)
    times = []
    with tempfile.TemporaryFile(dir=SCRATCH, buffering=0) as file:
        for _ in range(50):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)
