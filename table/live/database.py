"""The two threads through which `live` reaches the database. Each keeps its connection."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias, TypeVar

from django.db import Error as DatabaseError
from django.db import connection, transaction

_T = TypeVar("_T")
_Job: TypeAlias = Callable[[], Any]


class Reader:
    """Runs outside any transaction, so that on SQLite it never takes the house's one lock."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "reader")

    async def read(self, job: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, _connected, job)


class Writer:
    """Commits whatever is waiting together, each job in its own savepoint."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[_Job, asyncio.Future[Any]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, job: Callable[[], _T]) -> _T:
        """The job's result, once it is on disk."""
        future: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, future))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await future

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            group, self._waiting = self._waiting, []
            outcomes = await loop.run_in_executor(self._thread, _commit, [job for job, _ in group])
            for (_, future), outcome in zip(group, outcomes, strict=True):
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
    outcomes: list[Any] = []

    @transaction.atomic
    def together() -> None:
        outcomes.extend(map(_in_savepoint, jobs))
        if connection.needs_rollback:
            # A savepoint could not be undone. Django would roll back without a word.
            raise DatabaseError("The transaction was lost.")

    try:
        _connected(together)
    except Exception as error:
        if len(outcomes) > 1:
            # Foreign keys are checked only at COMMIT, so one job can fail them all.
            return [outcome for job in jobs for outcome in _commit([job])]
        return [error] * len(jobs)
    return outcomes


def _in_savepoint(job: _Job) -> Any:
    try:
        with transaction.atomic():
            return job()
    except Exception as error:
        return error
