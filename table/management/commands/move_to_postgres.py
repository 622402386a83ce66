"""`casino move_to_postgres`."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, Final

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from casino.config.backends import EMBEDDED, MOVED
from table.management.base import HouseCommand
from table.management.database import prepare
from table.models import HouseKey
from table.rules.amounts import so_many

# A database that has only been migrated has these, perhaps under other numbers than ours.
MADE_BY_MIGRATING: Final = (ContentType, Permission, Group, Group.permissions.through)


class Command(HouseCommand):
    help = (
        "Move the embedded database to an empty one at DATABASE_URL. "
        "Stop the server first. Seats, bets, log-ins and a hand in progress carry over."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the empty PostgreSQL database to move to.")
        file, kept = settings.DATA_FOLDER / EMBEDDED, settings.DATA_FOLDER / MOVED
        if not file.exists():
            raise CommandError(f"There is no database at {file}. Is CASINO_DATA right?")
        if kept.exists():
            raise CommandError(f"{kept} is left from an earlier move. Put it elsewhere first.")
        try:
            with closing(sqlite3.connect(file, timeout=1, isolation_level=None)) as embedded:
                _have_alone(embedded, file)
                _require_current(embedded, file)
                prepare()
                rows = _copy(embedded)
        except sqlite3.Error as error:
            raise CommandError(f"Nothing was moved. {file} cannot be read: {error}.") from error
        # Or a server that was started without DATABASE_URL would deal on from the old books.
        file.rename(kept)
        self.stdout.write(f"Moved {so_many(rows, 'row')}. The old database is now {kept}.")
        call_command("audit", stdout=self.stdout)


def _have_alone(embedded: sqlite3.Connection, file: Path) -> None:
    """This lock is refused while the file is so much as open elsewhere, and kept until we close."""
    try:
        embedded.execute("PRAGMA locking_mode=EXCLUSIVE")
        embedded.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise CommandError(f"{file} is in use. Stop the server, then run this again.") from error


def _require_current(embedded: sqlite3.Connection, file: Path) -> None:
    applied = set(embedded.execute("SELECT app, name FROM django_migrations"))
    known = set(MigrationLoader(None).disk_migrations)
    if applied - known:
        raise CommandError(f"{file} is from a later version. Move it with that version.")
    if known - applied:
        raise CommandError(
            f"{file} is from an older version. Run `casino migrate` without DATABASE_URL first."
        )


@transaction.atomic
def _copy(embedded: sqlite3.Connection) -> int:
    models = apps.get_models(include_auto_created=True)
    tables = ", ".join(map(_table, models))
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        _require_empty(models)
        cursor.execute(f"LOCK {tables}")
        _require_empty(models)  # The first look spares a house in play the lock.
        cursor.execute(f"TRUNCATE {tables}")
        rows = sum(_copy_table(embedded, cursor, model) for model in models)
        # SQLite's own counters, so that the number of a row that was cleared away is not reused.
        counters = dict(embedded.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"))
        for model in models:
            if last := counters.get(model._meta.db_table):
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [_table(model), model._meta.pk.column, last],
                )
        # Admin's sessions are signed with it.
        HouseKey.objects.update_or_create(pk=1, defaults={"secret": settings.SECRET_KEY})
        cursor.execute(f"ANALYZE {tables}")
    return rows


def _require_empty(models: list[type[Model]]) -> None:
    for model in models:
        if model not in MADE_BY_MIGRATING and model._base_manager.exists():
            raise CommandError(
                f"The database {connection.settings_dict['NAME']} is not empty, so nothing was "
                "moved. Create a new one, and move before any server starts on it."
            )


def _copy_table(embedded: sqlite3.Connection, cursor: CursorWrapper, model: type[Model]) -> int:
    """Row by row. What Django stores in SQLite is text that PostgreSQL reads, with times in UTC."""
    columns = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)
    with cursor.copy(f"COPY {_table(model)} ({columns}) FROM STDIN") as copy:
        for row in embedded.execute(f"SELECT {columns} FROM {_table(model)}"):
            copy.write_row(row)
    return int(cursor.rowcount)


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)
