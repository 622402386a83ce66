"""`serve --workers N`: a parent that keeps N copies of its own command on one listening socket."""

import asyncio
import logging
import signal
import socket
import sys
from contextlib import suppress
from typing import Final

from casino.config.environment import BadSetting
from casino.monitoring import metrics
from casino.workers.worker import Inheritance

logger = logging.getLogger(__name__)

REPLACE_SECONDS: Final = 1
STOP_SECONDS: Final = 20


class Supervisor:
    def __init__(self, listener: socket.socket, board: metrics.Board) -> None:
        self._listener, self._board = listener, board
        # Datagrams, which a worker can drop rather than wait for a parent that is not reading.
        self._inbox, self._outbox = socket.socketpair(type=socket.SOCK_DGRAM)
        self._inbox.setblocking(False)
        self._stopping = asyncio.Event()
        self._any_started = self._failed = False

    def run(self) -> None:
        with self._inbox, self._outbox:
            asyncio.run(self._run())
        if self._failed:
            raise BadSetting("The workers could not start. The cause is above.")

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(stop, self._stop)
        loop.add_reader(self._inbox, self._hear)
        await asyncio.gather(*map(self._keep, self._board.workers))

    def _stop(self) -> None:
        self._stopping.set()
        self._listener.close()  # While any copy is open, callers queue instead of trying elsewhere.

    def _hear(self) -> None:
        with suppress(BlockingIOError):
            self._board.post(self._inbox.recv(metrics.LONGEST_REPORT))
            self._any_started = True

    async def _keep(self, number: int) -> None:
        stopping = asyncio.create_task(self._stopping.wait())
        while not self._stopping.is_set():
            worker = await self._start(number)
            ended = asyncio.create_task(worker.wait())
            await asyncio.wait([ended, stopping], return_when=asyncio.FIRST_COMPLETED)
            if self._stopping.is_set():
                await _dismiss(worker, number)
            elif ended.result() > 0 and not self._any_started:
                self._failed = True
                self._stop()
            else:
                logger.warning("Worker %d ended (%d), and is replaced.", number, ended.result())
                self._board.strike_off(number)
                await asyncio.wait([stopping], timeout=REPLACE_SECONDS)

    async def _start(self, number: int) -> asyncio.subprocess.Process:
        inheritance = Inheritance(number, self._listener.fileno(), self._outbox.fileno())
        return await asyncio.create_subprocess_exec(
            sys.executable,
            *sys.orig_argv[1:],
            env=inheritance.environment(),
            pass_fds=(inheritance.listener_fd, inheritance.reports_fd),
            # Nothing is written to it. It closes when this process ends, however that happens.
            stdin=asyncio.subprocess.PIPE,
        )


async def _dismiss(worker: asyncio.subprocess.Process, number: int) -> None:
    with suppress(ProcessLookupError):
        worker.terminate()
        try:
            await asyncio.wait_for(worker.wait(), STOP_SECONDS)
        except TimeoutError:
            logger.warning("Worker %d did not stop in %d s, and is killed.", number, STOP_SECONDS)
            worker.kill()
    await worker.wait()
