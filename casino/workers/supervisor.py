"""`serve --workers N`: a parent that keeps N copies of its own command, and feeds them."""

import asyncio
import logging
import signal
import socket
from contextlib import suppress
from typing import Final

from casino.config.environment import BadSetting
from casino.monitoring import metrics
from casino.workers.child import Child
from casino.workers.line import Roster
from casino.workers.router import Router

logger = logging.getLogger(__name__)

REPLACE_SECONDS: Final = 1
# Callers wait for all the first workers, or the quickest would be given every table.
ASSEMBLE_SECONDS: Final = 20


class Supervisor:
    def __init__(self, listener: socket.socket, board: metrics.Board, most: int) -> None:
        """It starts the workers that are on the `board`, and SIGTTIN adds more, up to `most`."""
        self._listener, self._board, self._most = listener, board, most
        self._router = Router()
        self._dismissals: list[asyncio.Event] = []
        self._children: set[Child] = set()
        self._roster = Roster(0, [])
        self._taking: set[Child] = set()
        self._assembled, self._stopping = asyncio.Event(), asyncio.Event()
        self._keepers = asyncio.TaskGroup()
        self._failed = False

    def run(self) -> None:
        asyncio.run(self._run())
        if self._failed:
            raise BadSetting("The workers could not start. The cause is above.")

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(stop, self._stop)
        loop.add_signal_handler(signal.SIGTTIN, self._one_more)
        loop.add_signal_handler(signal.SIGTTOU, self._one_fewer)
        async with self._keepers:
            for _ in self._board.workers:
                self._add()
            routing = self._keepers.create_task(self._route())
            await self._stopping.wait()
            routing.cancel()
            await asyncio.wait([routing])
            # While any copy is open, callers queue instead of trying elsewhere.
            self._listener.close()
        self._router.close()

    async def _route(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._assembled.wait(), ASSEMBLE_SECONDS)
        await self._router.accept_from(self._listener)

    def _stop(self) -> None:
        self._stopping.set()
        while self._dismissals:
            self._dismissals.pop().set()

    def _one_more(self) -> None:
        if len(self._dismissals) >= self._most:
            logger.warning("No worker is added: there is room for %d.", self._most)
        elif not self._stopping.is_set():
            self._add()
            self._board.expect(len(self._dismissals))
            logger.warning("Worker %d is added.", len(self._dismissals))

    def _one_fewer(self) -> None:
        if len(self._dismissals) > 1:
            logger.warning("Worker %d is taken away.", len(self._dismissals))
            self._dismissals.pop().set()
            self._board.expect(len(self._dismissals))
        else:
            logger.warning("The last worker is not taken away.")

    def _add(self) -> None:
        self._dismissals.append(asyncio.Event())
        self._keepers.create_task(self._keep(len(self._dismissals), self._dismissals[-1]))

    async def _keep(self, number: int, dismissed: asyncio.Event) -> None:
        while not dismissed.is_set():
            child = Child(number, self._see_to, self._board.post)
            self._children.add(child)
            status = await child.run(self._listener, dismissed)
            self._children.remove(child)
            if dismissed.is_set():
                return
            if status > 0 and not self._roster.edition:
                self._failed = True
                self._stop()
                return
            logger.warning("Worker %d ended (%d), and is replaced.", number, status)
            self._board.strike_off(number)
            with suppress(TimeoutError):
                await asyncio.wait_for(dismissed.wait(), REPLACE_SECONDS)

    def _see_to(self, child: Child) -> None:
        if child.taking == (child in self._taking):
            child.line.send(self._roster)
            return
        self._taking ^= {child}
        lines = {one.number: one.line for one in self._taking}
        self._roster = Roster(self._roster.edition + 1, sorted(lines))
        for one in self._taking:
            one.line.send(self._roster)
        self._router.serve_with(lines)
        if not child.taking:
            for connection in child.take_back():
                self._router.route(connection)
        if len(lines) >= len(self._dismissals):
            self._assembled.set()
