"""One worker, as its supervisor sees it."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from casino.workers import line, watch
from casino.workers.worker import Inheritance

logger = logging.getLogger(__name__)

STOP_SECONDS: Final = 20


class Child:
    def __init__(
        self, number: int, changed: Callable[["Child"], None], report: Callable[[bytes], None]
    ) -> None:
        """`changed` is called at each pulse, and whenever it may have ceased to be `taking`."""
        self.number, self._changed, self._report = number, changed, report
        self.line, self._far_end = line.pair()
        self.started = self._leaving = self._passed_over = False

    @property
    def taking(self) -> bool:
        """Whether it is to be given connections."""
        return self.started and not (self._leaving or self._passed_over)

    def take_back(self) -> list[socket.socket]:
        """The connections that it has not read. The kernel gives each to one of us, never both."""
        return [one for one in self._far_end.receive() if isinstance(one, socket.socket)]

    async def run(self, listener: socket.socket, dismissed: asyncio.Event) -> int:
        """Its exit status."""
        inheritance = Inheritance(self.number, listener.fileno(), self._far_end.fileno())
        self._process = await asyncio.create_subprocess_exec(
            sys.executable,
            *sys.orig_argv[1:],
            env=inheritance.environment(),
            pass_fds=(inheritance.listener_fd, inheritance.line_fd),
            # Nothing is written to it. It closes when this process ends, however that happens.
            stdin=asyncio.subprocess.PIPE,
        )
        loop = asyncio.get_running_loop()
        self._watch = watch.Watch(self._process.pid, self._missed)
        loop.add_reader(self.line, self._hear)
        dismissal = asyncio.create_task(self._stop_once(dismissed))
        status = await self._process.wait()
        dismissal.cancel()
        self._watch.end()
        loop.remove_reader(self.line)
        self._leave()
        self.line.close()
        self._far_end.close()
        return status

    async def _stop_once(self, dismissed: asyncio.Event) -> None:
        await dismissed.wait()
        self._leave()
        with suppress(ProcessLookupError):
            self._process.terminate()
        await asyncio.sleep(STOP_SECONDS)
        self._kill(f"did not stop in {STOP_SECONDS} s")

    def _leave(self) -> None:
        self._leaving = True
        self._changed(self)

    def _hear(self) -> None:
        for message in self.line.receive():
            if isinstance(message, line.Figures):
                self._report(message.report)
            elif isinstance(message, line.Pulse):
                self._watch.pulse()
                self.started, self._passed_over = True, False
                self._leaving |= message.leaving
                self._changed(self)

    def _missed(self, quiet: watch.Quiet) -> None:
        if quiet.reaches(watch.KILLED_AT if self.started else watch.KILLED_STARTING_AT):
            self._kill("is frozen" if quiet.still else "is stuck in a loop")
        elif self.taking and quiet.reaches(watch.PASSED_OVER_AT):
            logger.warning("Worker %d is silent, and is passed over meanwhile.", self.number)
            self._passed_over = True
            self._changed(self)

    def _kill(self, reason: str) -> None:
        logger.warning("Worker %d %s, and is killed.", self.number, reason)
        self._watch.end()
        with suppress(ProcessLookupError):
            self._process.kill()
