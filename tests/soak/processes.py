"""One of the house's processes through all its lives, on one port."""

import asyncio
import multiprocessing
import os
import signal
from contextlib import suppress
from multiprocessing import forkserver
from pathlib import Path

from scripts.services import free_port
from tests.rig.forks import LIBRARIES, Fork
from tests.soak.fuse import Fuse

DOOMED = str(Path(__file__).with_name("doomed.py"))
PATIENCE, FUSE_SECONDS = 60, 2


def preload():
    """Before any fork, and with the house's settings in the environment: all forks share them."""
    multiprocessing.set_forkserver_preload([*LIBRARIES, "tests.soak.preloaded"])
    forkserver.ensure_running()


async def until(condition, what):
    for _ in range(PATIENCE * 100):
        if condition():
            return
        await asyncio.sleep(0.01)
    raise AssertionError(f"After {PATIENCE} s, still waiting for {what}.")


class Process:
    def __init__(self, folder, name, server):
        self.folder, self.port, self.log = folder, free_port(), folder / f"{name}.log"
        self.url, self.fuse = f"http://127.0.0.1:{self.port}", Fuse(folder / f"{name}.fuse")
        self._arguments = ["serve", "--port", str(self.port), "--server", server]
        self._environment = {**os.environ, "SOAK_FUSE": str(folder / f"{name}.fuse")}
        self.listening, self._fork = asyncio.Event(), None
        self.log.touch()

    async def start(self, fault=None):
        said, environment = (
            self.log.stat().st_size,
            {**self._environment, "SOAK_FAULT": fault or ""},
        )
        self._fork = Fork(DOOMED, self._arguments, environment, self.folder, self.log, self.log)
        await until(lambda: self.must_live() or self._has_said(b"Ctrl-C stops", said), "a start")
        self.listening.set()

    def must_live(self):
        assert self._fork.poll() is None, f"A process ended by itself. See {self.log}."

    async def kill(self, stage, share):
        """Returns the stage at which it died."""
        self.must_live()
        if stage:
            self.fuse.light(stage, share)
            # One that has no guests may begin no transaction.
            with suppress(TimeoutError):
                async with asyncio.timeout(FUSE_SECONDS):
                    await until(lambda: self._fork.poll() is not None, "a fuse")
        self._fork.kill()
        await until(lambda: self._fork.poll() is not None, "a process to die")
        self.listening.clear()
        assert self._fork.poll() == -signal.SIGKILL, f"A process ended by itself. See {self.log}."
        return self.fuse.spent()

    def end(self):
        if self._fork:
            self._fork.kill()
            self._fork.wait()

    def _has_said(self, words, start):
        with self.log.open("rb") as log:
            log.seek(start)
            return words in log.read()
