"""`make cluster`: PostgreSQL, Redis and two workers on this machine. Arguments go to `serve`."""

import fcntl
import os
import shlex
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Final

import platformdirs

from scripts.services import NotInstalled, Postgres, Redis

CASINO: Final = (sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py"))
# PostgreSQL would log a failing statement and its row, which may be a live shoe's.
DISCREET: Final = {"log_min_error_statement": "panic", "log_error_verbosity": "terse"}


def main(*arguments: str) -> int:
    folder = _folder()
    folder.mkdir(parents=True, exist_ok=True)
    # Until `serve` is there to be told, each of these ends the `with` below.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    with ExitStack() as running:
        lock = running.enter_context((folder / "running.lock").open("w"))
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit(f"A cluster is already running on {folder}. Stop it, or set CASINO_CLUSTER.")
        postgres = running.enter_context(Postgres(folder / "postgres", None, **DISCREET))
        redis = running.enter_context(Redis(folder / "redis"))
        house = {
            "CASINO_DATA": str(folder / "house"),
            "DATABASE_URL": postgres.url(),
            "REDIS_URL": redis.url(),
        }
        print(f"PostgreSQL and Redis keep their files and logs in {folder}.")
        print("For other casino commands, while this runs:")
        print("  export", *(f"{name}={shlex.quote(value)}" for name, value in house.items()))
        print(flush=True)
        serve = subprocess.Popen(
            [*CASINO, "serve", "--workers", "2", *arguments], env={**os.environ, **house}
        )
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, lambda number, frame: serve.terminate())
        return serve.wait()


def _folder() -> Path:
    if named := os.environ.get("CASINO_CLUSTER"):
        return Path(named).expanduser().resolve()
    if os.geteuid() == 0:
        return Path("/var/lib/casino-baccarat-cluster")  # `nobody` cannot enter root's home.
    return platformdirs.user_data_path("casino-baccarat-cluster")


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except NotInstalled as missing:
        sys.exit(
            f"{missing} is not installed. On Debian: sudo apt install postgresql redis-server. "
            "With Homebrew: brew install postgresql redis."
        )
    except subprocess.CalledProcessError:
        sys.exit(f"PostgreSQL could not make its database. See {_folder() / 'postgres' / 'log'}.")
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
