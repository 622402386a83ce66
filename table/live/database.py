"""The two threads through which `live` reaches the database. Each keeps its connection."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final, TypeAlias, TypeVar

from django.db import Error as DatabaseError
from django.db import IntegrityError, connection, transaction

from table.live.vitals import Vitals
from table.play import rows
from table.play.locked import TableBusy

_T = TypeVar("_T")
_Job: TypeAlias = Callable[[], Any]

# A frozen process loses its locks, and one locked row keeps the other tables waiting, only briefly.
POSTGRES_TIMEOUTS: Final = (
    "SELECT set_config('idle_in_transaction_session_timeout', '3s', true),"
    " set_config('lock_timeout', '200ms', true)"
)
LOCK_NOT_AVAILABLE: Final = "55P03"


class Reader:
    """Runs outside any transaction, so that on SQLite it never takes the house's one lock."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "reader")

    async def read(self, job: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, _connected, job)


class Writer:
    """Commits whatever is waiting together, each job in its own savepoint, at most once a tick."""

    def __init__(self, vitals: Vitals, tick_seconds: Callable[[], float]) -> None:
        self._vitals, self._tick_seconds = vitals, tick_seconds
        self._thread = ThreadPoolExecutor(1, "writer")
        # A dict, so that a job whose caller gives up leaves at once, even if the database hangs.
        self._waiting: dict[asyncio.Future[Any], Callable[[], _Job]] = {}
        self._draining: asyncio.Task[None] | None = None
        self._began_at = -float("inf")

    async def commit(self, job: Callable[[], _T]) -> _T:
        """The job's result, once it is on disk."""
        return await self.commit_latest(lambda: job)

    async def commit_latest(self, make_job: Callable[[], Callable[[], _T]]) -> _T:
        """The same, for a job that is made at the last moment, on the event loop."""
        future: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._waiting[future] = make_job
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        try:
            return await future
        finally:
            self._waiting.pop(future, None)

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            await asyncio.sleep(self._began_at + self._tick_seconds() - loop.time())
            group = {future: make() for future, make in self._waiting.items() if not future.done()}
            self._waiting, self._began_at = {}, loop.time()
            if not group:
                return
            outcomes = await loop.run_in_executor(self._thread, _commit, list(group.values()))
            self._vitals.commits += 1
            self._vitals.commit_seconds += loop.time() - self._began_at
            for future, outcome in zip(group, outcomes, strict=True):
                if future.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)


def _connected(job: Callable[[], _T]) -> _T:
    """A connection that has failed is closed, so that the next job opens another."""
    try:
        return job()
    except DatabaseError:
        connection.close()
        raise


def _commit(jobs: list[_Job]) -> list[Any]:
    """Each job's result, or the exception that it ended with."""

    def together() -> list[Any]:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                rows.select(POSTGRES_TIMEOUTS)
            outcomes = list(map(_in_savepoint, jobs))
            if connection.needs_rollback:
                # A savepoint could not be undone. Django would roll back without a word.
                cause = next((one for one in outcomes if isinstance(one, Exception)), None)
                raise DatabaseError("The transaction was lost.") from cause
            return outcomes

    try:
        return _connected(together)
    except Exception as error:
        # Foreign keys are checked only at COMMIT, so one job can fail them all. After any other
        # error the commit may have happened, and doing it again could refuse what it did.
        if isinstance(error, IntegrityError) and len(jobs) > 1:
            return [outcome for job in jobs for outcome in _commit([job])]
        return [error] * len(jobs)


def _in_savepoint(job: _Job) -> Any:
    try:
        with transaction.atomic():
            return job()
    except Exception as error:
        busy = getattr(error.__cause__, "sqlstate", None) == LOCK_NOT_AVAILABLE
        return TableBusy() if busy else error
