"""Tables are decided in memory, one after another, and written together.

    lock ─► decide, table by table ─► flush ─► commit

Bets, Ready, cards and settlement run no statement of their own. A step that needs other rows, such
as a seat, a line of chat or a new shoe, just queries them, and that puts its table on the slow
path. Before the statement runs, the store opens a savepoint and writes all that has been decided
so far. So a query never sees a stale row, and a refusal undoes the statement with the rest.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from random import Random
from typing import Any, Final, Self

from django.db import DEFAULT_DB_ALIAS, Error, connections

from table.play.state import Clock, TableState
from table.play.store import flushing, loading, locks, rows, undoing
from table.play.store.flushing import Changes
from table.play.store.undoing import SAVEPOINT, Savepoint, TransactionLost

# A guest who is renamed in the instant that they sit is the one change that no revision shows.
# Each table has its own time, so that those which were loaded together are not loaded so again.
KEPT_FOR: Final = [timedelta(seconds=seconds) for seconds in range(120, 80, -1)]
_TOUCHES_NO_ROW: Final = (SAVEPOINT, "RELEASE", "ROLLBACK")


class Store:
    """Enter it inside a transaction. Leaving it writes whatever is left."""

    def __init__(self, kept_ids: Collection[int] = ()) -> None:
        """`kept_ids` are the tables that will be offered from memory. One statement locks all."""
        self.failures: dict[int, Exception] = {}
        """The tables that were decided and then could not be written. Nothing of theirs stands."""
        self._kept_ids = set(kept_ids)
        self._revisions: dict[int, tuple[int, str]] | None = None
        self._in_hand: TableState | None = None
        self._decided: list[Changes] = []
        self._writing = False

    def __enter__(self) -> Self:
        self._database = connections[DEFAULT_DB_ALIAS]
        self._depth = len(self._database.savepoint_ids)
        for outer in self._database.execute_wrappers:
            if isinstance(outer, Store):
                # This one may change a table whose revision that one has read.
                outer._revisions = None
        self._database.execute_wrappers.append(self)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._database.execute_wrappers.remove(self)
        if error:
            return
        if self._database.needs_rollback:
            # Django would roll it back in silence, and the caller would answer as if it stood.
            raise TransactionLost("A write failed, and its error was swallowed.")
        self._flush()

    def lock_kept(self, first: str = "") -> None:
        """`first` is a statement to send in the same trip."""
        try:
            with self._own_statements(), rows.in_one_trip():
                if first:
                    rows.run(first)
                self._revisions = locks.lock_those_free(self._kept_ids) if self._kept_ids else {}
        except Error as error:
            raise TransactionLost(error) from error

    @contextmanager
    def deciding(
        self,
        table_id: int,
        clock: Clock,
        chance: Random,
        *,
        kept: TableState | None = None,
        wait: bool = False,
    ) -> Iterator[TableState]:
        """The table, under its lock. If the block raises, nothing of it is written.

        `kept` is the table as an earlier transaction left it, and only if that one committed.
        """
        table = kept if kept and self._can_go_on_with(kept) else None
        try:
            with Savepoint() as savepoint:
                table = self._in_hand = table or loading.load(table_id, clock, chance, wait=wait)
                yield table
                changes = flushing.take(table)
                if savepoint.opened:
                    # Its own statements stand or fall with the rest of it.
                    with self._own_statements():
                        flushing.write([changes])
                elif changes.edits or changes.records:
                    self._decided.append(changes)
        finally:
            self._in_hand = None
        loading.forget_unseated(table)

    def _can_go_on_with(self, kept: TableState) -> bool:
        if self._revisions is None:
            self._kept_ids.add(kept.row.pk)
            self.lock_kept()
        self._kept_ids.discard(kept.row.pk)
        if (stored := (self._revisions or {}).get(kept.row.pk)) is None:
            raise locks.TableBusy
        before, kept.now = kept.now, kept.clock()
        fresh = before <= kept.now < kept.read_at + KEPT_FOR[kept.row.pk % len(KEPT_FOR)]
        return fresh and stored == (kept.round.revision, kept.round.fault)

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        """The slow path. Django calls it with every statement."""
        if not (self._writing or sql.startswith(_TOUCHES_NO_ROW)):
            with self._own_statements():
                self._flush()
                undoing.open_savepoints()
                # Inside an `atomic` of the step's own, the write might be rolled back unnoticed.
                if self._in_hand and not any(self._database.savepoint_ids[self._depth :]):
                    flushing.write([flushing.take(self._in_hand)])
        return execute(sql, *rest)

    def _flush(self) -> None:
        """All the tables at once or, if that fails, each by itself."""
        decided, self._decided = self._decided, []
        if len(decided) > 1 and _error_in_writing(decided) is None:
            return
        for changes in decided:
            if error := _error_in_writing([changes]):
                self.failures[changes.table_id] = error

    @contextmanager
    def _own_statements(self) -> Iterator[None]:
        self._writing = True
        try:
            yield
        finally:
            self._writing = False


def _error_in_writing(changes: list[Changes]) -> Exception | None:
    try:
        with Savepoint() as savepoint, rows.in_one_trip():
            savepoint.open()
            flushing.write(changes)
            savepoint.release()
    except TransactionLost:
        raise
    except Exception as error:
        return error
    return None
