"""What play costs in frames and commits. Their times are the benchmark's business."""

import asyncio
import math
from unittest.mock import Mock

import pytest
from django.utils import timezone

from table.live.dealers import database, room
from table.live.process import Process
from table.models import Night, Table
from table.play import pit
from table.play.house import guests
from table.play.store import loading
from table.rules.seats import SEATS
from tests.rig.follower import follow, view
from tests.rig.wires import Wire, delay_the_tick, dismiss, in_a_house, lose_time, until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.server("daphne")]


@pytest.fixture(autouse=True)
def _no_heartbeats(monkeypatch):
    monkeypatch.setattr(room, "HEARTBEAT_RIDES_SECONDS", -1000)


def opened(slug):
    """The secrets of ten guests for a new table."""
    pit.open_table(Table(slug=slug, pace=0, betting_seconds=600))
    return {seat: guests.welcome(f"Guest {seat}")[1] for seat in SEATS}


async def seated(process, slug, secrets):
    wires = [await Wire(process, slug, secret) for secret in secrets.values()]
    await asyncio.gather(*(w.ask("sit", seat=s) for w, s in zip(wires, secrets, strict=True)))
    return wires


@pytest.mark.parametrize(("seconds", "expected"), [(math.inf, 1), (-1, 3)], ids=["ample", "none"])
def test_bets_that_come_together_take_a_frame_a_socket_and_one_commit_if_it_has_the_time(
    monkeypatch, seconds, expected
):
    monkeypatch.setattr(database, "LONGEST_COMMIT_SECONDS", seconds)
    tables = {slug: opened(slug) for slug in ("east", "west", "south")}
    monkeypatch.setattr(loading, "load", load := Mock(wraps=loading.load))

    async def play(process):
        wires = [wire for table in tables.items() for wire in await seated(process, *table)]
        for wire in wires:
            wire.frames.clear()
        commits = process.counts.commits
        load.reset_mock()
        await asyncio.gather(*(wire.ask("bet", hand=1, bets={"tie": 100}) for wire in wires))
        return wires, process.counts.commits - commits, load.call_count

    wires, commits, loads = in_a_house(play)
    assert commits == expected
    assert loads == 0, "A table that had to wait for the next commit was read again"
    for wire in wires:
        [frame] = wire.frames
        assert [message["type"] for message in frame] == ["bets"] * 10 + ["ok"]


def test_a_command_that_comes_while_the_tick_is_awaited_joins_that_commit():
    secrets = opened("east")

    async def play(process):
        first, second, *_ = await seated(process, "east", secrets)
        first.frames.clear()
        delay_the_tick(process, 20)
        first.send("bet", hand=1, bets={"tie": 100})
        await until(lambda: process.writer._waiting)
        answer = asyncio.create_task(second.ask("bet", hand=1, bets={"tie": 100}))
        await until(next(iter(process.rooms.values())).inbox.qsize)
        lose_time(20)
        await answer
        return first.frames

    [frame] = in_a_house(play)
    assert [message["type"] for message in frame] == ["bets", "bets", "ok"]


def test_a_crowd_hears_every_event_after_the_seats_and_in_fewer_frames(monkeypatch):
    secrets = opened("east")

    async def play(process):
        crowd = await asyncio.gather(*(Wire(process, "east") for _ in range(100)))
        wires = await seated(process, "east", secrets)
        here = next(iter(process.rooms.values()))
        await here._gallery
        before = len(crowd[-1].frames)
        monkeypatch.setattr(room, "GALLERY_SECONDS", 1000)
        for chips in range(1, 6):
            await wires[0].ask("bet", hand=1, bets={"tie": 100 * chips})
        assert [len(wire.all("bets")) for wire in (wires[9], crowd[0], crowd[-1])] == [5, 5, 0]
        # A watcher who asks is answered at once, and only after all that they had yet to hear.
        await crowd[-2].ask("sync")
        assert [m["type"] for m in crowd[-2].frames[-1]] == ["bets"] * 5 + ["snapshot", "ok"]

        monkeypatch.setattr(room, "GALLERY_SECONDS", 0)
        here._gallery.cancel()
        await until(here._gallery.done)
        await wires[0].ask("bet", hand=1, bets={})
        await until(lambda: all(len(wire.all("bets")) == 6 for wire in crowd))
        assert len(crowd[-1].frames) == before + 1
        assert wires[9].last_sent < crowd[0].last_sent < crowd[-1].last_sent
        await wires[0].ask("sync")
        return crowd, view(wires[0].all("snapshot")[-1])

    crowd, truth = in_a_house(play)
    assert all(follow(view(wire.heard[0]), wire.heard) == truth for wire in crowd)


def test_another_process_passes_a_bet_on_without_a_batch_unless_it_has_missed_a_note():
    secrets = opened("east")

    async def play(east):
        west, notes = Process(), []
        west.chores.all, east.relay.tell = list, notes.append
        mei, *_ = await seated(east, "east", secrets)
        watcher = await Wire(west, "east")
        await mei.ask("sync")
        await east._hear({"type": "hello", "table": next(iter(east.rooms)), "new": False})
        turns = west.counts.turns
        for chips, lost in ((1, False), (2, False), (3, True), (4, False)):
            await mei.ask("bet", hand=1, bets={"tie": 100 * chips})
            if not lost:
                await west._hear(notes[-1])
                await until(lambda chips=chips: len(watcher.all("bets")) == chips)
                assert west.counts.turns - turns == (chips == 4)
        await dismiss(west)
        return mei.all("bets"), watcher.all("bets")

    here, there = in_a_house(play)
    assert here == there


def test_a_nights_tables_lengthen_their_own_tick_and_no_other_tables():
    night = Night.objects.create(slug="gala", name="Gala", stack=1000, opened_at=timezone.now())
    for slug in ("east", "west"):
        pit.open_table(Table(slug=slug))
    for number in range(5):
        pit.open_table(Table(slug=f"gala-{number}", night=night))
    secret = guests.welcome("Mei")[1]

    async def play(process):
        wires = [await Wire(process, slug, secret) for slug in slugs]
        assert (await wires[-1].ask("sit", seat=1))["type"] == "ok"
        return [round(1000 * process.tick_of(room).seconds) for room in process.rooms.values()]

    slugs = list(Table.objects.values_list("slug", flat=True))
    assert in_a_house(play) == [6] * 2 + [21] * 5
