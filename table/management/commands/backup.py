"""`casino backup`."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any, Final

from django.core.management import CommandError, CommandParser
from django.db import connection

from table.management.base import HouseCommand
from table.rules.quoting import abridged

# SQLite takes files with these endings for parts of the database that they are named after.
COMPANIONS: Final = ("-wal", "-shm", "-journal")


class Command(HouseCommand):
    help = "Copy the embedded database to a new file. Safe to run during play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="It must not exist yet.")

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "This copies only the embedded database. DATABASE_URL names PostgreSQL: "
                "back that up with pg_dump."
            )
        live, target = Path(connection.settings_dict["NAME"]), options["file"]
        if not live.exists():
            raise CommandError(f"There is no database at {live}. Is CASINO_DATA right?")
        try:
            _require_free(target, live)
            # Beside the target, since a file is renamed in one step only within its own disk.
            with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as folder:
                draft = Path(folder, "backup")
                _copy(live, draft)
                target.touch(exist_ok=False)  # Someone may have taken the name meanwhile.
                draft.replace(target)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise CommandError(
                f"No backup was written to {abridged(str(target))}: {cause}."
            ) from error
        self.stdout.write(f"Backed up to {target} ({target.stat().st_size:,} bytes).")
        self.stdout.write(
            "Keep it private: it holds the seeds and order of shoes still in play, "
            "and admin's log-ins."
        )


def _require_free(target: Path, live: Path) -> None:
    if Path(os.path.realpath(target)) in (live.resolve(), *_companions(live.resolve())):
        raise CommandError(f"{target} is part of the live database. Name another file.")
    if target.is_dir():
        raise CommandError(f"{target} is a folder. Name a new file, such as {target / 'copy.db'}.")
    if os.path.lexists(target):
        raise CommandError(f"{target} already exists, and a backup never overwrites a file.")
    if not target.parent.is_dir():
        raise CommandError(f"There is no folder {abridged(str(target.parent))}.")
    for stale in filter(Path.exists, _companions(target)):
        raise CommandError(f"{stale} would be read as part of the backup. Name another file.")


def _companions(database: Path) -> list[Path]:
    return [Path(f"{database}{ending}") for ending in COMPANIONS]


def _copy(live: Path, draft: Path) -> None:
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA fullfsync=ON")  # Or macOS leaves it in the drive's cache.
        # In one step, which reads one snapshot. In several, every bet would start it again.
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # So that reading it leaves no other file.
        [verdict] = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"the database is damaged ({verdict})")
