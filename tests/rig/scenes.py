"""A scene that many tests begin from, played for the first of them and copied for the rest."""

from copy import deepcopy

from django.apps import apps
from django.db import connection, transaction


class Scenes:
    def __init__(self):
        self._kept = {}

    def __call__(self, play):
        """What `play()` returns, with the rows that it stores. The game's tables must be empty."""
        # Only SQLite takes its rows back just as it gave them, and moves its counters of ids on.
        if connection.vendor != "sqlite":
            return play()
        assert not _rows(), "A scene must be the first thing that a test stores."
        if play not in self._kept:
            self._kept[play] = play(), _rows()
        else:
            _store(self._kept[play][1])
        return deepcopy(self._kept[play][0])


@transaction.atomic
def _store(tables):
    """In one transaction, since a row may refer to one that comes later."""
    for table, rows in tables.items():
        places = ", ".join("?" * len(rows[0]))
        connection.connection.executemany(f"INSERT INTO {table} VALUES ({places})", rows)


def _rows():
    found = {}
    for model in apps.get_app_config("table").get_models():
        # The sign keeps a column's type from the driver, which would turn its text into a time.
        stored = connection.connection.execute(f"PRAGMA table_info({model._meta.db_table})")
        columns = ", ".join(f'+"{name}"' for _, name, *_ in stored)
        select = f"SELECT {columns} FROM {model._meta.db_table}"
        if rows := connection.connection.execute(select).fetchall():
            found[model._meta.db_table] = rows
    return found
