"""The consumer that drives one table's round, for as long as the table is busy in this process."""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, Final
from uuid import UUID

from channels.exceptions import StopConsumer
from django.db import Error as DatabaseError
from django.utils import timezone

from table.live.dealers.batch import Batch
from table.live.dealers.database import Writer
from table.live.dealers.mail import Agenda
from table.live.dealers.report import News, Report
from table.live.dealers.room import Room
from table.live.dealers.tick import Tick
from table.live.patience import Patience
from table.live.wire import limits
from table.live.wire.consumer import LocalConsumer
from table.play.state import TableState
from table.play.store import faults
from table.play.store.locks import TableBusy

logger = logging.getLogger(__name__)

BUSY_RETRY_SECONDS: Final = 0.01
LONGEST_BUSY_RETRY_SECONDS: Final = 0.1
FAULT_RETRY_SECONDS: Final = 1.0


class Dealer(LocalConsumer):
    """Gathers its mail into a batch, has the Writer decide and commit it, and sends the report.

    It holds nothing that the database does not, so any number of processes may each run one.
    """

    def __init__(
        self,
        room: Room,
        writer: Writer,
        tick: Callable[[], Tick],
        lease_id: UUID,
        announce: Callable[[int, int, News | None], None],
    ) -> None:
        self.room, self.writer, self.announce = room, writer, announce
        self.tick, self.lease_id = tick, lease_id
        self.kept: TableState | None = None
        self.batch: Batch | None = None
        self.agenda = Agenda()
        self.alarm: asyncio.TimerHandle | None = None
        self.alarm_for: datetime | None = None
        self.faulty = False

    async def dispatch(self, message: dict[str, Any]) -> None:
        # A change made elsewhere names its revision, which the room may have heard already.
        latest, revision = self.room.latest, message.get("revision")
        if latest and revision == latest.revision + 1 and message["news"] and not self.faulty:
            # The next deadline is for the process that set it or, should that die, the sweep.
            self._set_alarm(None, None)
            await self.base_send({"type": "report", "report": latest.followed_by(message["news"])})
        elif not (latest and revision) or revision > latest.revision:
            self._note(message)
            await self._see_to_mail()
        if not (self.room.sockets or self.alarm or self.room.has_mail):
            raise StopConsumer

    def _note(self, letter: dict[str, Any]) -> None:
        """A `wake` adds nothing: every batch sees to deadlines, and to changes made elsewhere."""
        match letter["type"]:
            case "request":
                self.agenda.requests.append(letter["request"])
            case "socket.opened":
                self.agenda.arrivals[letter["socket"]] = letter["guest_id"]
            case "socket.closed":
                self.agenda.arrivals.pop(letter["socket"], None)
                self.agenda.departures.add(letter["socket"])
            case "roll_call":
                self.agenda.roll_call = True

    def _read_mail(self) -> None:
        while not self.room.inbox.empty():
            self._note(self.room.inbox.get_nowait())

    async def _see_to_mail(self) -> None:
        began = time.monotonic()
        try:
            async with Patience(limits.COMMAND_WAITS_SECONDS):
                report = await self._commit()
        except Exception as error:
            await self._fail(error)
            return
        self.kept, self.batch, self.agenda, self.faulty = report.table, None, Agenda(), False
        self.room.vitals.turns += 1
        self.room.vitals.turn_seconds += time.monotonic() - began
        if report.wrote:
            self.announce(self.room.table_id, report.revision, report.news())
        wake_at = report.wake_at
        if wake_at != self.alarm_for and not (self.room.sockets or report.wrote):
            wake_at = None  # Another process set it, and would have to race us for each step.
        if wake_at != self.alarm_for or not self.alarm:
            self._set_alarm(
                wake_at, (wake_at - timezone.now()).total_seconds() if wake_at else None
            )
        await self.base_send({"type": "report", "report": report})

    async def _commit(self) -> Report:
        pause = BUSY_RETRY_SECONDS
        while True:
            try:
                return await self.writer.commit_batch(self._batch)
            except TableBusy:
                # Unevenly, or two Dealers who each need the other's table could keep in step.
                await asyncio.sleep(pause * random.uniform(0.5, 1.5))
                pause = min(pause * 1.5, LONGEST_BUSY_RETRY_SECONDS)

    def _batch(self) -> Batch:
        self._read_mail()
        # A batch that its commit had no time for has not touched the table. To load that again
        # would make a process that is behind slower still.
        room, kept, self.kept = self.room, self.batch.kept if self.batch else self.kept, None
        self.batch = Batch(
            room.table_id, self.lease_id, self.agenda, room.guests(), room.revision, kept
        )
        return self.batch

    async def _fail(self, error: Exception) -> None:
        """Arrivals and departures are kept for another try, and the host is told what failed."""
        first, self.faulty = not self.faulty, True
        self.room.vitals.failed_turns += 1
        late = isinstance(error, TimeoutError)
        if first and late:
            logger.warning("Table %d is kept waiting by the database", self.room.table_id)
        elif first:
            logger.exception("Table %d cannot decide its batch; trying again", self.room.table_id)
        # Copied, since a batch that is late may still be reading them.
        old = self.agenda
        self.agenda = Agenda({**old.arrivals}, [*old.requests], {*old.departures}, old.roll_call)
        self._read_mail()
        # Commands are refused rather than kept: their guests may have changed their minds.
        refused, self.agenda.requests = self.agenda.requests, []
        self._set_alarm(None, FAULT_RETRY_SECONDS)
        await self.base_send({"type": "fault", "requests": refused})
        if first and not late:
            with suppress(DatabaseError, TableBusy, TimeoutError):
                async with asyncio.timeout(FAULT_RETRY_SECONDS):
                    await self.writer.commit(partial(faults.note, self.room.table_id, error))

    def _set_alarm(self, deadline: datetime | None, seconds: float | None) -> None:
        if self.alarm:
            self.alarm.cancel()
        loop = asyncio.get_running_loop()
        self.alarm_for = deadline
        self.alarm = None if seconds is None else loop.call_later(seconds, self._ring)

    def _ring(self) -> None:
        self.alarm = None
        self.room.post_at_tick(self.tick(), "wake")
