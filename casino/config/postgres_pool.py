"""PostgreSQL connections: their timeouts, and a pool that mends itself after an outage."""

from typing import Any, Final

from django.db import connection

# The live reader and writer keep one each for good. Pages share the rest.
FEWEST: Final = 3
MOST: Final = 12
TIMEOUTS: Final = {
    # A process that freezes while it holds a table's lock loses it, and nobody waits for ever.
    "lock_timeout": "5s",
    "idle_in_transaction_session_timeout": "10s",
    # A machine that vanishes closes no socket.
    "tcp_keepalives_idle": "30",
    "tcp_keepalives_interval": "5",
}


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


def on_connecting(connection: Any, **signal: object) -> None:
    """Called for a new connection, and each time that one is taken from the pool."""
    if connection.vendor != "postgresql":
        return
    try:
        _set_timeouts(connection)
    except connection.Database.Error:
        connection.close()
        if not connection.pool:
            raise
        # A restart kills them all. The pool's own check finds one at a time, and sleeps between.
        connection.pool.check()
        connection.connect()


def _set_timeouts(connection: Any) -> None:
    """Not in libpq's `options`, which PgBouncer refuses. Any that the host put there stand."""
    given = connection.settings_dict["OPTIONS"].get("options", "").replace("-", "_")
    ours = (f"SET {name} = '{value}'" for name, value in TIMEOUTS.items() if name not in given)
    connection.connection.execute("; ".join(ours))
