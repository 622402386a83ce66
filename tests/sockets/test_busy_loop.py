"""A crowd, or a machine with no CPU to spare, can hold the event loop for seconds."""

import asyncio
import threading

import pytest

from table.live.wire import limits
from table.models import Table
from table.play import pit
from table.play.house import guests
from tests.rig.wires import Wire, delay_the_tick, in_a_house, lose_time, until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.server("daphne")]


@pytest.fixture
def secret():
    pit.open_table(Table(slug="east", pace=0, betting_seconds=600))
    return guests.welcome("Mei")[1]


def test_a_batch_that_waited_for_the_loop_refuses_no_command_and_drops_no_newcomer(secret):
    async def play(house):
        mei = await Wire(house, "east", secret)
        await mei.ask("sit", seat=1)
        delay_the_tick(house, 20)
        newcomer = Wire(house, "east")
        await until(lambda: house.writer._waiting)
        lose_time(20)
        return await mei.ask("bet", hand=1, bets={"tie": 100}), await newcomer

    answer, newcomer = in_a_house(play)
    assert (answer["type"], newcomer.closed) == ("ok", None)


def test_a_look_up_that_waited_for_the_loop_lets_its_socket_in(secret):
    async def play(house):
        go_on = threading.Event()
        house.reader._thread.submit(go_on.wait, 60)
        mei = Wire(house, "east", secret)
        await until(house.reader._thread._work_queue.qsize)
        await asyncio.sleep(0.01)
        lose_time(20)
        await asyncio.sleep(0.01)
        go_on.set()
        return await mei

    assert in_a_house(play).closed is None


def test_a_batch_that_waits_while_the_loop_is_free_is_given_up(secret, monkeypatch):
    async def play(house):
        mei = await Wire(house, "east", secret)
        monkeypatch.setattr(limits, "COMMAND_WAITS_SECONDS", 1)
        delay_the_tick(house, 1000)
        return await mei.ask("sit", seat=1)

    assert in_a_house(play)["code"] == "unavailable"
