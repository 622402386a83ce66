"""The consumer that drives one table's round, for as long as the table is busy in this process."""

import asyncio
import logging
import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final
from uuid import UUID

from channels.exceptions import StopConsumer
from django.db import Error as DatabaseError
from django.utils import timezone

from table.live.consumer import LocalConsumer
from table.live.database import Writer
from table.live.room import Room
from table.live.turn import Agenda, Report, take_turn
from table.play import faults
from table.play.locked import LockedTable, TableBusy

logger = logging.getLogger(__name__)

BUSY_RETRY_SECONDS: Final = 0.01
BUSY_PATIENCE_SECONDS: Final = 5.0
FAULT_RETRY_SECONDS: Final = 1.0


class Dealer(LocalConsumer):
    """Gathers its mail into an agenda, takes a turn at the table, and sends the report.

    It holds nothing that the database does not, so any number of processes may each run one.
    """

    def __init__(
        self, room: Room, writer: Writer, lease_id: UUID, announce: Callable[[int, int], None]
    ) -> None:
        self.room, self.writer, self.lease_id, self.announce = room, writer, lease_id, announce
        self.agenda = Agenda()
        self.alarm: asyncio.TimerHandle | None = None
        self.faulty = False

    async def dispatch(self, message: dict[str, Any]) -> None:
        # All of it at once: read a letter a pass of the loop, busy sockets would outrun the Dealer.
        inbox = self.room.inbox
        mail = [message, *(inbox.get_nowait() for _ in range(inbox.qsize()))]
        for letter in mail:
            await super().dispatch(letter)
        if any(map(self._is_news, mail)):
            await self._take_turn()
        if not (self.room.sockets or self.alarm) and inbox.empty():
            raise StopConsumer

    async def socket_opened(self, message: dict[str, Any]) -> None:
        self.agenda.arrivals[message["socket"]] = message["guest_id"]

    async def socket_closed(self, message: dict[str, Any]) -> None:
        self.agenda.departures.add(message["socket"])

    async def request(self, message: dict[str, Any]) -> None:
        self.agenda.requests.append(message["request"])

    async def roll_call(self, message: dict[str, Any]) -> None:
        self.agenda.roll_call = True

    async def wake(self, message: dict[str, Any]) -> None:
        """A deadline has come, or the table was changed elsewhere. The turn sees to both."""

    def _is_news(self, message: dict[str, Any]) -> bool:
        return "revision" not in message or message["revision"] > (self.room.revision or 0)

    async def _take_turn(self) -> None:
        agenda, self.agenda = self.agenda, Agenda()
        try:
            report = await self._commit(agenda)
        except Exception as error:
            if not self.faulty:
                logger.exception("Table %d cannot take its turn; trying again", self.room.table_id)
            first = not self.faulty
            self.faulty = True
            # Commands are refused rather than kept: their guests may have changed their minds.
            self.agenda = Agenda(agenda.arrivals, [], agenda.departures, agenda.roll_call)
            self._set_alarm(FAULT_RETRY_SECONDS)
            await self.send({"type": "fault", "requests": agenda.requests})
            if first and not isinstance(error, TableBusy):
                with suppress(DatabaseError):
                    await self.writer.commit(partial(faults.note, self.room.table_id, error))
            return
        self.faulty = False
        wake_at = report.wake_at
        self._set_alarm((wake_at - timezone.now()).total_seconds() if wake_at else None)
        await self.send({"type": "report", "report": report})
        if report.wrote:
            self.announce(self.room.table_id, report.revision)

    async def _commit(self, agenda: Agenda) -> Report:
        room, loop = self.room, asyncio.get_running_loop()
        sockets = {
            socket.id: socket.guest_id
            for socket in room.sockets.values()
            if socket.greeted.is_set() or socket.id in agenda.arrivals
        }

        def turn() -> Report:
            table = LockedTable(room.table_id, wait=False)
            return take_turn(table, self.lease_id, agenda, sockets, room.revision)

        give_up_at = loop.time() + BUSY_PATIENCE_SECONDS
        while True:
            try:
                return await self.writer.commit(turn)
            except TableBusy:
                if loop.time() > give_up_at:
                    raise
                # Unevenly, or two Dealers who each need the other's table could keep in step.
                await asyncio.sleep(BUSY_RETRY_SECONDS * random.uniform(0.5, 1.5))

    def _set_alarm(self, seconds: float | None) -> None:
        if self.alarm:
            self.alarm.cancel()
        loop = asyncio.get_running_loop()
        self.alarm = None if seconds is None else loop.call_later(seconds, self.room.post, "wake")
