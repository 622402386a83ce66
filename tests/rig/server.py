"""A real `casino serve` on loopback, with a data folder of its own."""

import itertools
import os
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing
from pathlib import Path

import psycopg

from scripts.services import free_port
from tests.rig import footing

ROOT = Path(__file__).resolve().parents[2]
CASINO = (sys.executable, str(ROOT / "manage.py"))
# Loopback must never go by way of a proxy that the environment names.
http = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_numbers = itertools.count(1)


def eventually(condition, seconds=20):
    """The first true result of `condition`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} was still false after {seconds} s"
        time.sleep(0.05)
    return result


class Server:
    """It stands on the run's `footing`, unless it is given a `DATABASE_URL` or a `--server`."""

    def __init__(self, data, *arguments, command=CASINO, **environment):
        self.data, self.arguments, self.command = Path(data), arguments, command
        self.data.mkdir(parents=True, exist_ok=True)
        self.redis = None
        if footing.house == "postgres" and "DATABASE_URL" not in environment:
            environment["DATABASE_URL"] = footing.database_of(self.data)
            if "REDIS_URL" not in environment:
                self.redis = footing.redis_of(self.data)
                environment["REDIS_URL"] = self.redis.url()
        if footing.server != "daphne":
            self.arguments = ("--server", footing.server, *arguments)
        self.environment = {**os.environ, "CASINO_DATA": str(data), **environment}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data / f"serve-{self.port}.log"
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.arguments],
                env=self.environment,
                cwd=self.data,
                stdout=log,
                stderr=log,
            )
        try:
            eventually(self._is_ready, 60)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def run(self, *arguments):
        """Another `casino` command, on the same database."""
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            cwd=self.data,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def database(self):
        """A connection for a `with` block. Outside a BEGIN, each statement commits by itself."""
        if url := self.environment.get("DATABASE_URL"):
            return closing(psycopg.connect(url, autocommit=True))
        file = self.data / "casino.sqlite3"
        return closing(sqlite3.connect(file, timeout=20, isolation_level=None))

    def sql(self, statement):
        """The rows, if it gives any."""
        with self.database() as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def open_table(self, cards=None, **options):
        """A new table's slug. Unless told otherwise it waits for nothing but its guests."""
        slug = f"table-{next(_numbers)}"
        options = {"pace": 0, "betting_seconds": 600, **options}
        if cards:
            options["cards"] = self.data / f"{slug}.txt"
            options["cards"].write_text(cards, encoding="utf-8")
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        done = self.run("open_table", slug, *flags)
        assert done.returncode == 0, done.stderr
        return slug

    def _is_ready(self):
        assert self.process.poll() is None, self.output
        try:
            with http.open(f"{self.url}/healthz", timeout=5):
                return True
        except OSError:
            return False
