"""A serving process's PostgreSQL connections, which come back by themselves after an outage."""

from typing import Any, Final

from django.db import connection
from django.db.backends.signals import connection_created

# The live reader and writer keep one each for good. Pages share the rest.
FEWEST: Final = 3
MOST: Final = 12


def adopt() -> None:
    """Call it last: a pool hides why a database cannot be reached behind its own timeout."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.settings_dict["OPTIONS"]["pool"] = {
            "min_size": FEWEST,
            "max_size": MOST,
            "timeout": 5,
            # Left alone it doubles its wait each time, and may sleep for minutes after an outage.
            "reconnect_timeout": 1,
            "reconnect_failed": lambda pool: pool.check(),
        }
        connection_created.connect(_replace_if_dead)


def close() -> None:
    """Pages that were cut short would otherwise hold the exit until the pool's timeout."""
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def room() -> int:
    """How many connections the server allows to accounts that are not superusers."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int"
        )
        return int(cursor.fetchone()[0])


def _replace_if_dead(connection: Any, **signal: object) -> None:
    """A restart kills them all. The pool's own check finds one at a time, and sleeps between."""
    try:
        connection.pool.check_connection(connection.connection)
    except connection.Database.Error:
        connection.close()
        connection.pool.check()
        connection.connect()
