"""When workers come or go, tables whose home has changed are sent there, between hands."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Final
from uuid import UUID

from django.db import Error as DatabaseError
from django.db.models import Q
from django.utils import timezone

from table.live.wire.protocol import Close
from table.models import Phase, Round, Table

if TYPE_CHECKING:
    from table.live.process import Process

LOOK_SECONDS: Final = 0.25
# So that a worker which has just started is not met by all its guests at once.
TABLES_AT_A_TIME: Final = 5
# Sockets that were on their way here when the workers changed.
ARRIVE_SECONDS: Final = 1.0
# The longest that a browser waits. Until then the payout is left to be watched.
RECONNECTING: Final = timedelta(seconds=2)
# What the protocol gives a client to come back in, after 4503, without being marked away.
COME_BACK_SECONDS: Final = 5.0


class Mover:
    """It moves a table once for each change, so a socket that strays again is left in peace."""

    def __init__(self, process: "Process") -> None:
        self._process = process
        self._task: asyncio.Task[None] | None = None
        self.sent: set[UUID] = set()
        """Sockets that have been sent away, and still count as present."""

    def begin(self, is_home: Callable[[str], bool]) -> None:
        if self._task:
            self._task.cancel()
        self._task = asyncio.create_task(self._move_all_but(is_home))

    async def _move_all_but(self, is_home: Callable[[str], bool]) -> None:
        await asyncio.sleep(ARRIVE_SECONDS)
        rooms, read = self._process.rooms, self._process.reader.read
        left = set(rooms)
        while left := {pk for pk in left if pk in rooms and rooms[pk].sockets}:
            with suppress(DatabaseError):
                left = await read(partial(_not_at_home, left, is_home))
                for table_id, revision in await read(partial(_at_rest, left)):
                    if await self._move(table_id, revision):
                        left.remove(table_id)
            await asyncio.sleep(LOOK_SECONDS)

    async def _move(self, table_id: int, revision: int) -> bool:
        """Only if its sockets have heard just that revision, and have no command in hand."""
        room = self._process.rooms.get(table_id)
        if not room or room.revision != revision:
            return False
        sockets = list(room.sockets.values())
        if any(socket.unanswered for socket in sockets):
            return False
        ids = {socket.id for socket in sockets}
        self.sent |= ids
        asyncio.get_running_loop().call_later(COME_BACK_SECONDS, self._strike_off, table_id, ids)
        for socket in sockets:
            await socket.shut(Close.UNAVAILABLE)
        return True

    def _strike_off(self, table_id: int, ids: set[UUID]) -> None:
        self.sent -= ids
        for id_ in ids:
            self._process.room(table_id).post("socket.closed", socket=id_)


def _at_rest(table_ids: set[int]) -> list[tuple[int, int]]:
    """The revision of each where a reconnection would cost no bet its time, and miss no card."""
    rounds = Round.objects.filter(
        Q(phase=Phase.PAYING, step_at__lte=timezone.now() + RECONNECTING)
        | Q(phase=Phase.BETTING, closes_at=None)
        | Q(phase=Phase.WAITING),
        pk__in=table_ids,
    )
    return list(rounds.values_list("pk", "revision")[:TABLES_AT_A_TIME])


def _not_at_home(table_ids: set[int], is_home: Callable[[str], bool]) -> set[int]:
    slugs = Table.objects.filter(pk__in=table_ids).values_list("pk", "slug")
    return {pk for pk, slug in slugs if not is_home(slug)}
