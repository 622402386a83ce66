"""All or nothing: a decision that raises leaves the table, and the database, as they were."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, Self

from django.db import DatabaseError, Error, transaction

from table.play.state import TableState
from table.play.store import rows
from table.play.store.copies import Copy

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

    opened = False

    def __enter__(self) -> Self:
        _entered.savepoints.append(self)
        return self

    def open(self) -> None:
        if not self.opened:
            rows.run(SAVEPOINT)
            self.opened = True

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        _entered.savepoints.pop()
        if error:
            # Django dooms the transaction when a write raises, even before its statement has run.
            transaction.set_rollback(False)
        if not self.opened:
            return
        try:
            if error:
                rows.run(f"ROLLBACK TO {SAVEPOINT}")
            rows.run(f"RELEASE {SAVEPOINT}")
        except Error as failure:
            raise TransactionLost(error or failure) from error or failure


def open_savepoints() -> None:
    for savepoint in _entered.savepoints:
        savepoint.open()


@contextmanager
def all_or_nothing(table: TableState) -> Iterator[None]:
    """What is put back goes into the same objects, so a caller's references to them stay good."""
    copies = [Copy(copy.original) for copy in table.stored]
    fields = {
        name: value.copy() if type(value) in (dict, list, set) else value
        for name, value in vars(table).items()
    }
    # A shoe writes its own order and ending, and is never among what the store compares.
    shoe = table.round.shoe
    shoe_fields = vars(shoe).copy()
    try:
        with Savepoint():
            yield
    except BaseException:
        for copy in copies:
            copy.put_back()
        table.__dict__, shoe.__dict__ = fields, shoe_fields
        raise
