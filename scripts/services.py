"""PostgreSQL and Redis from their ordinary packages, each on a loopback port of its own."""

import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path
from typing import Any, Final, Self

import psycopg

STARTS_WITHIN_SECONDS: Final = 60


class NotInstalled(Exception):
    pass


def free_port() -> int:
    """It is left in TIME_WAIT: a server may take it, and for a minute it is offered to no other."""
    with (
        socket.create_server(("127.0.0.1", 0)) as probe,
        socket.create_connection(probe.getsockname()),
    ):
        probe.accept()[0].close()
        return int(probe.getsockname()[1])


class Service:
    """A child process that keeps its files and its log in `folder`. It can be started again."""

    process: subprocess.Popen[bytes]

    def __init__(self, folder: Path, port: int | None = None) -> None:
        self.folder, self.port = folder, port or free_port()
        self.log = folder / "log"
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> None:
        with self.log.open("ab") as log:
            # In a session of its own, so that Ctrl-C stops its clients first.
            self.process = self._launch(stdout=log, stderr=log, start_new_session=True)
        deadline = time.monotonic() + STARTS_WITHIN_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise OSError(f"{type(self).__name__} did not start. See {self.log}.")
            time.sleep(0.05)

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        self.process.send_signal(how)
        self.process.wait(STARTS_WITHIN_SECONDS)

    def _launch(self, **options: Any) -> subprocess.Popen[bytes]:
        raise NotImplementedError

    def _answers(self) -> bool:
        raise NotImplementedError


class Postgres(Service):
    """It trusts every local user. Under root it runs as `nobody`, who must be able to get in."""

    def __init__(self, folder: Path, port: int | None = None, **settings: str) -> None:
        super().__init__(folder, port)
        self.settings = settings

    def url(self, database: str = "postgres") -> str:
        return f"postgres://host@127.0.0.1:{self.port}/{database}"

    def _launch(self, **options: Any) -> subprocess.Popen[bytes]:
        # Debian keeps the server's programs off the PATH.
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)
        initdb = _program("PostgreSQL", "initdb", *debian).resolve()
        options["cwd"] = self.folder
        if os.name != "nt" and os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        if not (self.folder / "data").exists():
            create = ["-D", "data", "-U", "host", "-A", "trust", "-E", "UTF8", "--no-locale"]
            subprocess.run([initdb, *create, "--no-sync"], check=True, **options)
        serve = ["-D", "data", "-k", "", "-h", "127.0.0.1", "-p", str(self.port)]
        serve += [f"--{name}={value}" for name, value in self.settings.items()]
        return subprocess.Popen([initdb.with_name("postgres"), *serve], **options)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url(), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def _launch(self, **options: Any) -> subprocess.Popen[bytes]:
        serve = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        program = _program("Redis", "redis-server")
        return subprocess.Popen([program, *serve], cwd=self.folder, **options)

    def _answers(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def _program(what: str, *names: str) -> Path:
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        raise NotInstalled(what)
    return Path(found)
