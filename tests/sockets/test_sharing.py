"""What processes tell one another. None keeps chores, so no sweep makes up for a missing note."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager
from functools import partial

import pytest
from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from table.live import sweep
from table.live.peers import sharing
from table.live.process import Process
from table.models import Round, Table
from table.play import pit
from table.play.changes import table_changed
from table.play.house import guests
from table.play.pit import floor
from tests.rig.wires import Wire, dismiss, in_a_house, lose_time, until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.server("daphne")]


class Layer(InMemoryChannelLayer):
    """It counts each kind of note that is sent, and loses the kinds that are in `lost`."""

    def __init__(self):
        super().__init__()
        self.sent, self.lost = Counter(), set()

    async def group_send(self, group, message):
        self.sent.update(note["type"] for note in message["notes"])
        notes = [note for note in message["notes"] if note["type"] not in self.lost]
        await super().group_send(group, {**message, "notes": notes})


@pytest.fixture
def layer(settings):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": f"{__name__}.Layer"}}
    return get_channel_layer()


@pytest.fixture
def table_id():
    pit.open_table(Table(slug="main", pace=0, betting_seconds=600))
    return Table.objects.get().pk


@pytest.fixture
def secret():
    return guests.welcome("Mei")[1]


@asynccontextmanager
async def another():
    process = Process()
    process.chores.all = list
    process.start()
    try:
        yield process
    finally:
        await dismiss(process)


async def seated(process, secret):
    mei = await Wire(process, "main", secret)
    await mei.ask("sit", seat=1)
    return mei


async def bet_and_be_seen(mei, chips, *watchers):
    assert (await mei.ask("bet", hand=1, bets={"tie": chips}))["type"] == "ok"
    await until(lambda: all(mei.all("bets")[-1] in one.all("bets") for one in watchers))


def test_a_process_that_is_alone_at_a_table_sends_no_notes_until_another_comes(
    layer, table_id, secret
):
    async def play(east):
        async with another() as west, another() as north:
            overheard = []
            north.relay._hear = overheard.append
            mei = await seated(east, secret)
            await bet_and_be_seen(mei, 100)
            assert layer.sent == {"hello": 1}

            watcher = await Wire(west, "main")
            await bet_and_be_seen(mei, 200, watcher)
            other_tab = await Wire(west, "main", secret)
            await bet_and_be_seen(other_tab, 300, mei)
            assert (overheard, north.relay.up) == ([], True)

            revision = east.rooms[table_id].revision
            await asyncio.gather(watcher.close(), other_tab.close())
            await until(lambda: east.rooms[table_id].revision > revision)
            assert len(layer.groups[f"table.{table_id}"]) == 1
            lose_time(sharing.SHARED_SECONDS)
            await east.chores._find_shared_tables()
            layer.sent.clear()
            await bet_and_be_seen(mei, 400)
            await mei.ask("sync")
            assert not layer.sent

    in_a_house(play)


def test_processes_that_missed_each_others_greeting_find_each_other(layer, table_id, secret):
    layer.lost = {"hello"}

    async def play(east):
        async with another() as west:
            mei, watcher = await seated(east, secret), await Wire(west, "main")
            assert not east.sharing.is_wanted(table_id)
            await east.chores._find_shared_tables()
            await bet_and_be_seen(mei, 100, watcher)

    in_a_house(play)


def test_a_hosts_change_in_another_process_reaches_the_table(layer, table_id, secret):
    async def play(east):
        async with another() as west:
            mei = await seated(east, secret)
            table_changed.disconnect(east._changed_here)
            await west.reader.read(partial(floor.pause, pit.Order("boss"), table_id))
            await until(lambda: any(message.get("paused") for message in mei.heard))
            assert not west.rooms

    in_a_house(play)


def test_a_process_with_no_socket_at_a_table_leaves_its_clock_to_the_one_that_set_it(
    layer, table_id, secret
):
    async def play(east):
        async with another() as west:
            await bet_and_be_seen(await seated(east, secret), 100)
            await west.chores._sweep()  # Its first, which looks at every table with a deadline.
            assert list(west.rooms) == [table_id]
            await asyncio.wait_for(until(lambda: not west.rooms), 10)

    in_a_house(play)


def test_a_sweep_is_one_statement_and_gives_a_table_elsewhere_longer(table_id):
    now = timezone.now()
    Round.objects.update(wake_at=now, queue=[7])
    look = partial(sweep.look, every_deadline=False, for_ghosts=False)
    with CaptureQueriesContext(connection) as statements:
        found = look([table_id], now + sweep.GRACE)
    assert (len(statements), found.overdue, found.queued) == (1, [table_id], [table_id])
    assert not look([table_id], now).overdue
    assert not look([], now + sweep.GRACE).overdue
    assert look([], now + sweep.STRANGERS_GRACE).overdue == [table_id]
