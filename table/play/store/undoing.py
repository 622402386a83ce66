"""All or nothing: a decision that raises leaves the table, and the database, as they were."""

import threading
from typing import Final, Self

from django.db import DatabaseError, Error, connection, transaction

from table.play.state import TableState
from table.play.store import rows
from table.play.store.copies import attributes

# One name serves them all, since they nest, and a statement is then compiled only once.
SAVEPOINT: Final = "SAVEPOINT decision"


class TransactionLost(DatabaseError):
    """A failure that cannot be undone by itself, so that nothing in the transaction stands."""


class _Entered(threading.local):
    def __init__(self) -> None:
        self.savepoints: list[Savepoint] = []


_entered: Final = _Entered()


class Savepoint:
    """One that costs nothing until it is opened, which `Store` does at its first statement."""

    opened = _released = False

    def __enter__(self) -> Self:
        _entered.savepoints.append(self)
        return self

    def open(self) -> None:
        if not self.opened:
            rows.run(SAVEPOINT)
            self.opened, self._callbacks = True, len(connection.run_on_commit)

    def release(self) -> None:
        """Leaving does it too. Nothing that could fail may come after it."""
        rows.run(f"RELEASE {SAVEPOINT}")
        self._released = True

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        _entered.savepoints.pop()
        if error:
            # The ORM dooms the whole transaction if a write fails, even before it is sent.
            transaction.set_rollback(False)
        if not self.opened:
            return
        try:
            if error:
                rows.run(f"ROLLBACK TO {SAVEPOINT}")
                del connection.run_on_commit[self._callbacks :]
            if error or not self._released:
                self.release()
        except Error as failure:
            raise TransactionLost(error or failure) from error or failure


def open_savepoints() -> None:
    for savepoint in _entered.savepoints:
        savepoint.open()


class AllOrNothing(Savepoint):
    """The round and the stacks stay the same objects, so a caller may go on using them.

    A guest's row is no part of the table: play only reads it.
    """

    def __init__(self, table: TableState) -> None:
        self._copy = table.stored.up_to_date()
        # A shoe writes its own order and ending, so it is not among what the store compares.
        self._owners = [(owner, attributes(owner)) for owner in (table, table.round.shoe)]

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error:
            self._copy.put_back()
            for owner, fields in self._owners:
                owner.__dict__ = fields
        super().__exit__(kind, error, trace)
