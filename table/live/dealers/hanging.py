"""Keepalives miss a PostgreSQL session that is frozen, since its machine still answers."""

from contextlib import suppress
from socket import SHUT_RDWR, dup, socket
from typing import Any


def cut(connection: Any) -> None:
    """From another thread. The one that waits on this connection gets an error."""
    if connection and connection.vendor == "postgresql":
        # The job may end, and its connection close, at any moment.
        with (
            suppress(AttributeError, OSError, connection.Database.Error),
            socket(fileno=dup(connection.connection.fileno())) as line,
        ):
            line.shutdown(SHUT_RDWR)
