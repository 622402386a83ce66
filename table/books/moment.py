"""Reading the whole house as it stood at one moment, while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query in the block sees the same commits, and none of them holds up a table."""
    if connection.in_atomic_block:
        yield  # The caller's transaction has already chosen what is seen.
    elif connection.vendor == "sqlite":
        # Not `atomic()`: that begins IMMEDIATE, which is the one write lock of the whole house.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            # That timeout frees tables' locks. This holds none, and may wait on a slow reader.
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield
