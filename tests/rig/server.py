"""A real `casino serve` on loopback, with a data folder of its own."""

import itertools
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from contextlib import closing
from functools import cache
from pathlib import Path

import psycopg

from scripts.services import free_port
from tests.rig import footing, needs
from tests.rig.forks import Fork

ROOT = Path(__file__).resolve().parents[2]
CASINO = (sys.executable, str(ROOT / "manage.py"))
# Loopback must never go by way of a proxy that the environment names.
http = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_numbers = itertools.count(1)
_furnishing = threading.Lock()


def eventually(condition, seconds=20):
    """The first true result of `condition`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} was still false after {seconds} s"
        time.sleep(0.05)
    return result


@cache
def _template():
    """A house that has been migrated and has its assets, but has never been served."""
    folder = footing.running.enter_context(tempfile.TemporaryDirectory(prefix="casino-tests-"))
    house = Server(folder, DATABASE_URL=footing.new_database() if footing.on_postgres() else "")
    for command in (["migrate"], ["shell", "-c", "import casino.asgi"]):
        done = house.run(*command)
        assert done.returncode == 0, done.stderr
    return house


@cache
def _services_of(folder, cold):
    """Servers on one data folder share a database and a Redis, as they would share its SQLite."""
    database = footing.new_database(None if cold else _template().environment["DATABASE_URL"])
    return database, footing.running.enter_context(footing.own_redis())


class Server:
    """It stands on the run's `footing`, unless it is given a `DATABASE_URL` or a `--server`.

    To start quickly it is a `Fork`, on a copy of a migrated database. A `cold` one is neither.
    """

    def __init__(self, data, *arguments, command=CASINO, cold=False, **environment):
        needs.time_to_start("casino")
        self.data, self.arguments, self.command = Path(data), arguments, command
        self.cold = cold
        self.data.mkdir(parents=True, exist_ok=True)
        self.redis = None
        if footing.on_postgres() and "DATABASE_URL" not in environment:
            with _furnishing:
                environment["DATABASE_URL"], self.redis = _services_of(self.data, cold)
            environment.setdefault("REDIS_URL", self.redis.url())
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
        if not self.cold:
            self._furnish()
        serve = ["serve", "--port", self.port, *self.arguments]
        self.process = self._launch(serve, self.log, self.log)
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

    def run(self, *arguments, seconds=120):
        """Another `casino` command, on the same database."""
        with tempfile.TemporaryDirectory() as folder:
            files = Path(folder, "stdout"), Path(folder, "stderr")
            process = self._launch(arguments, *files)
            try:
                status = process.wait(seconds)
            finally:
                process.kill()
            said = (file.read_text(encoding="utf-8") for file in files)
            return subprocess.CompletedProcess(process.args, status, *said)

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

    def _furnish(self):
        with _furnishing:
            template = _template().data
            file, shelf = self.data / "casino.sqlite3", self.data / "collected-assets"
            embedded = not (footing.on_postgres() or self.environment.get("DATABASE_URL"))
            if embedded and not file.exists():
                for part in template.glob(f"{file.name}*"):
                    shutil.copy(part, self.data)
            if not shelf.exists():
                shutil.copytree(template / shelf.name, shelf, copy_function=shutil.copyfile)

    def _launch(self, arguments, stdout, stderr):
        arguments = list(map(str, arguments))
        with stdout.open("a") as out, stderr.open("a") as err:
            if self._can_fork(arguments):
                return Fork(self.command[1], arguments, self.environment, self.data, stdout, stderr)
            return subprocess.Popen(
                [*self.command, *arguments],
                env=self.environment,
                cwd=self.data,
                stdout=out,
                stderr=err,
            )

    def _can_fork(self, arguments):
        """Not if it starts processes of its own, or has settings that Python reads as it starts."""
        for_python = ("LANG", "LC_", "LD_", "PYTHON", "TZ")
        changed = {name for name, _ in self.environment.items() ^ os.environ.items()}
        is_ours = self.command == CASINO or str(self.command[-1]).startswith(str(ROOT / "tests"))
        return not (
            self.cold
            or os.name == "nt"
            or not is_ours
            or any(argument.startswith("--workers") for argument in arguments)
            or any(name.startswith(for_python) for name in changed)
        )

    def _is_ready(self):
        assert self.process.poll() is None, self.output
        try:
            with http.open(f"{self.url}/healthz", timeout=5):
                return True
        except OSError:
            return False
