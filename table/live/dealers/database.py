"""The two threads through which `live` reaches the database. Each keeps its connection."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Final, TypeAlias, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, IntegrityError, connection, connections, transaction
from django.db import Error as DatabaseError

from table.live.dealers import hanging
from table.live.dealers.batch import Batch
from table.live.dealers.report import Report
from table.live.dealers.tick import Tick
from table.live.vitals import Vitals
from table.play.store.locks import TableBusy
from table.play.store.transaction import Store
from table.play.store.undoing import Savepoint, TransactionLost

_T = TypeVar("_T")
Job: TypeAlias = Batch | Callable[[], Any]

POSTGRES_SETTINGS: Final = (
    # A frozen process loses its locks, and a locked row keeps other tables waiting, only briefly.
    "SET LOCAL idle_in_transaction_session_timeout = '3s'; SET LOCAL lock_timeout = '200ms';"
    # Play finds a few cached rows by their keys, so one plan serves, and it should use the index.
    " SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL random_page_cost = 0.1"
)
LOCK_NOT_AVAILABLE: Final = "55P03"
# When a whole house reconnects, the first tables need not wait for the last.
LONGEST_COMMIT_SECONDS: Final = 0.1
HUNG_SECONDS: Final = 8.0


class _Lane:
    """One thread, and its connection."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._busy: tuple[float, Any] | None = None

    @property
    def working(self) -> bool:
        return self._busy is not None

    def cut_if_hung(self) -> None:
        busy = self._busy
        if busy and time.monotonic() > busy[0] + HUNG_SECONDS:
            hanging.cut(busy[1])

    async def _run(self, job: Callable[[], _T]) -> _T:
        def timed() -> _T:
            self._busy = time.monotonic(), connections[DEFAULT_DB_ALIAS]
            try:
                return job()
            finally:
                self._busy = None

        return await asyncio.get_running_loop().run_in_executor(self._thread, timed)


class Reader(_Lane):
    """Runs outside any transaction, so that on SQLite a read never takes the house's one lock."""

    def __init__(self) -> None:
        super().__init__("reader")

    async def read(self, job: Callable[[], _T]) -> _T:
        return await self._run(partial(_connected, job))


class Writer(_Lane):
    """Commits whatever is waiting together, at most once a tick. Each job may fail by itself."""

    def __init__(self, vitals: Vitals, tick: Tick) -> None:
        super().__init__("writer")
        self._vitals, self.tick = vitals, tick
        # A dict, so that a job whose caller gives up leaves at once, even if the database hangs.
        self._waiting: dict[asyncio.Future[Any], Callable[[], Job]] = {}
        self._draining: asyncio.Task[None] | None = None

    def hurry(self) -> None:
        """For mail that has waited long enough already."""
        self.tick.began_at = 0.0

    async def commit(self, job: Callable[[], _T]) -> _T:
        """The job's result, once it is on disk."""
        return cast(_T, await self._outcome(lambda: job))

    async def commit_batch(self, make_batch: Callable[[], Batch]) -> Report:
        """The batch is made at the last moment, on the event loop, so that it has all the mail."""
        return cast(Report, await self._outcome(make_batch))

    async def _outcome(self, make_job: Callable[[], Job]) -> Any:
        future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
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
            await asyncio.sleep(self.tick.began_at + self.tick.seconds - loop.time())
            self.tick.end()
            await asyncio.sleep(0)  # For the Dealers who have just been woken.
            began_at = self.tick.began_at = loop.time()
            group = {future: make() for future, make in self._waiting.items() if not future.done()}
            if not group:
                return
            outcomes = await self._run(partial(_commit, list(group.values())))
            self._vitals.commits += 1
            self._vitals.commit_seconds += loop.time() - began_at
            # Jobs that the commit had no time for stay at the head of the queue.
            for future, outcome in zip(group, outcomes, strict=False):
                self._waiting.pop(future, None)
                if isinstance(outcome, TableBusy):
                    self.hurry()  # It has waited its tick, and will soon try again.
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


def _commit(jobs: list[Job]) -> list[Any]:
    """The result of each job that there was time for, or the exception that it ended with."""
    outcomes: list[Any] = []

    @transaction.atomic
    def together() -> None:
        outcomes.extend(do_together(jobs, time.monotonic() + LONGEST_COMMIT_SECONDS))

    try:
        _connected(together)
    except Exception as error:
        # Foreign keys are checked only at COMMIT, so one job can fail them all. After any other
        # error the commit may have happened, and doing it again could refuse what it did.
        if isinstance(error, IntegrityError) and len(outcomes) > 1:
            return [outcome for job in jobs[: len(outcomes)] for outcome in _commit([job])]
        return [_as_told(error)] * (1 if isinstance(error, IntegrityError) else len(jobs))
    return outcomes


def do_together(jobs: Sequence[Job], until: float = math.inf) -> list[Any]:
    """Call it inside a transaction. It raises only if that is lost as a whole."""
    outcomes: list[Any] = []
    with Store([job.table_id for job in jobs if isinstance(job, Batch) and job.kept]) as store:
        store.lock_kept(first=POSTGRES_SETTINGS if connection.vendor == "postgresql" else "")
        for job in jobs:
            try:
                outcomes.append(job.decide(store) if isinstance(job, Batch) else _undoably(job))
            except TransactionLost:
                raise
            except Exception as error:
                outcomes.append(_as_told(error))
            if time.monotonic() > until:
                break
    for index, job in enumerate(jobs):
        if isinstance(job, Batch) and job.table_id in store.failures:
            outcomes[index] = _as_told(store.failures[job.table_id])
    return outcomes


def _undoably(job: Callable[[], _T]) -> _T:
    with Savepoint():
        return job()


def _as_told(error: BaseException) -> BaseException:
    """A lock that was not to be had in time is no fault."""
    if isinstance(error, TransactionLost) and error.__cause__:
        return _as_told(error.__cause__)
    busy = getattr(error.__cause__, "sqlstate", None) == LOCK_NOT_AVAILABLE
    return TableBusy() if busy else error
