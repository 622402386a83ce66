"""Kills real processes under load, then checks every acknowledged bet and every card shown."""

import argparse
import asyncio
import os
import secrets
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest

from tests.faults.house import House
from tests.rig import footing
from tests.rig.client import guest_cookie
from tests.soak import processes, verdict
from tests.soak.fuse import Stage
from tests.soak.guests import Guest, Table
from tests.soak.planted import FAULTS

SEATS = (1, 2, 3)
# At 0 a hand is one commit. At the others each card is, and a guest has time to lift it.
PACES = (0.03, 0.02, 0)
AIMS = (*Stage, Stage.IN_A_TRANSACTION, Stage.INSIDE_COMMIT)
PROGRESS_SECONDS = 10
UNFINISHED = "SELECT 1 FROM table_round WHERE phase <> 'betting' OR closes_at IS NOT NULL"


def positive(text):
    if int(text) < 1:
        raise ValueError
    return int(text)


class Soak:
    def __init__(self, options, folder):
        self.options, self.folder, self.happened = options, folder, Counter()
        self.house, self.luck = House(folder), Random(options.seed)
        names = ("east", "west") if options.house == "postgres" else ("east",)
        self.processes = [processes.Process(folder, name, options.server) for name in names]

    def run(self):
        self._command("migrate")
        shares = Counter(PACES[index % len(PACES)] for index in range(self.options.tables))
        self.tables = [
            Table(slug, self.folder)
            for pace, count in shares.items()
            for slug in self.house.tables(count, pace=pace, betting_seconds=2)
        ]
        try:
            asyncio.run(self._play())
        finally:
            for process in self.processes:
                process.end()
        print("Checking what guests heard against the books.", flush=True)
        for table in self.tables:
            self.happened.update(verdict.check(table, self.house.sql))
        for process in self.processes:
            assert b"Traceback" not in process.log.read_bytes(), f"See the error in {process.log}."
        return self._command("audit")

    def _command(self, name):
        done = self.house.office.run(name, seconds=3600)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    async def _play(self):
        await self.processes[0].start()
        guests = [self._guest(table, seat) for table in self.tables for seat in SEATS]
        # So that a planted fault cannot lose the guests themselves.
        self.processes[0].end()
        for process in self.processes:
            await process.start(self.options.plant)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(guest.play(self.processes)) for guest in guests]
            await self._kill_again_and_again(len(guests))
            for guest in guests:
                guest.betting = False
            await processes.until(lambda: all(guest.is_done for guest in guests), "the guests")
            await processes.until(lambda: not self.house.sql(UNFINISHED), "the last hands")
            for task in playing:
                task.cancel()

    def _guest(self, table, seat):
        cookie = guest_cookie(self.processes[0], f"Guest {seat}")
        return Guest(table, seat, cookie, Random(self.luck.random()), self.happened)

    async def _kill_again_and_again(self, guests):
        luck, began = self.luck, time.monotonic()
        told_at = began
        await self._wait_for_answers(4 * guests)
        for done in range(1, self.options.kills + 1):
            process = luck.choice(self.processes)
            # Some lives end while the guests are still coming back.
            await self._wait_for_answers(luck.randint(1, 3 * guests) * (luck.random() < 0.9))
            stage = await process.kill(luck.choice(AIMS), luck.random())
            self.happened[f"kills {stage.name.lower().replace('_', ' ')}"] += 1
            await process.start(self.options.plant)
            if time.monotonic() - told_at > PROGRESS_SECONDS:
                told_at = time.monotonic()
                print(f"{done:,} kills in {told_at - began:,.0f} s.", flush=True)

    async def _wait_for_answers(self, count):
        wanted = self.happened["answers"] + count

        def enough():
            for process in self.processes:
                process.must_live()
            return self.happened["answers"] >= wanted

        await processes.until(enough, "answers")


def _settings(options, folder, services):
    settings = {"CASINO_DATA": str(folder), "CASINO_JOIN_RATE": "0"}
    settings |= {"DATABASE_URL": "", "REDIS_URL": ""}
    if options.house == "postgres":
        settings["DATABASE_URL"] = services.enter_context(footing.own_postgres(fsync="on")).url()
        settings["REDIS_URL"] = services.enter_context(footing.own_redis()).url()
    return settings


def _options():
    parser = argparse.ArgumentParser("make soak", description=__doc__)
    add = parser.add_argument
    add("--kills", type=positive, default=40, help="(%(default)s)")
    add("--seed", type=int, default=secrets.randbelow(10**9), help="of the moments (any)")
    add("--tables", type=positive, default=20, help="of three guests each (%(default)s)")
    add(
        "--house",
        choices=("embedded", "postgres"),
        default="embedded",
        help="one process on SQLite, or two on PostgreSQL and Redis (%(default)s)",
    )
    add("--server", choices=("daphne", "uvicorn"), default="daphne", help="(%(default)s)")
    add("--plant", choices=FAULTS, help="a fault, to see that it is caught")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("it needs Linux")
    if options.plant and options.house != "embedded":
        parser.error("--plant is for --house embedded")
    return options


def main():
    options, began = _options(), time.monotonic()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = Path(tempfile.mkdtemp(prefix="casino-soak-"))
    print(
        f"{options.kills:,} kills at {options.tables} tables, on seed {options.seed}.", flush=True
    )
    try:
        with ExitStack() as services:
            os.environ.update(_settings(options, folder, services))
            processes.preload()
            soak = Soak(options, folder)
            audited = soak.run()
    except (pytest.skip.Exception, pytest.fail.Exception) as missing:
        sys.exit(str(missing))
    except KeyboardInterrupt:
        shutil.rmtree(folder)
        sys.exit("Stopped, with nothing checked.")
    except Exception:
        traceback.print_exc()
        sys.exit(f"Seed {options.seed} failed. The logs and what guests heard are in {folder}.")
    shutil.rmtree(folder)
    for name, count in sorted(soak.happened.items()):
        print(f"{count:>12,}  {name}")
    seconds = time.monotonic() - began
    print(f"{audited}Every promise held through {options.kills:,} kills, in {seconds:,.0f} s.")


if __name__ == "__main__":
    main()
