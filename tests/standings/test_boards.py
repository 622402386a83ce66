"""When boards are worked out, kept and pushed, with a database that the test plays itself."""

import asyncio
import json
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from table.leaderboard import venues
from table.leaderboard.board import Board
from table.leaderboard.venues import Address, Venue
from table.live.standings import boards, following
from table.live.standings.following import Following, standings_feed
from table.live.wire.protocol import FollowStandings
from table.play.public.standings import Standing

NIGHT = Venue(is_night=True, pk=1)


class House:
    """Each guest's net is the mark, and so is the revision of the one table."""

    def __init__(self):
        self.mark, self.guests, self.worked_out, self.looks, self.fails = 1, 3, [], 0, False
        self.boards = boards.Boards(self)

    async def read(self, job):
        await asyncio.sleep(0)
        if self.fails:
            raise OperationalError
        result = job()
        await asyncio.sleep(0)
        return result

    def marks(self, wanted):
        self.looks += 1
        return dict.fromkeys(wanted, self.mark)

    def work_out(self, venue):
        self.worked_out.append(venue)
        rows = [Standing(place=1, tag=n, name="Mei", net=self.mark) for n in range(self.guests)]
        return Board(self.mark, {1: self.mark}, rows, {}, None)


@pytest.fixture
def house(monkeypatch):
    house = House()
    monkeypatch.setattr(venues, "find", lambda address: NIGHT)
    monkeypatch.setattr(venues, "marks", house.marks)
    monkeypatch.setattr(boards, "work_out", house.work_out)
    monkeypatch.setattr(boards, "SHORTEST_REST_SECONDS", 0.02)
    for pause in ("LOOK_SECONDS", "SOONEST_LOOK_SECONDS", "CATCH_UP_SECONDS"):
        monkeypatch.setattr(following, pause, getattr(following, pause) / 100)
    return house


def test_four_hundred_requests_share_one_working_out_and_then_two_looks(house):
    async def scenario():
        for _ in range(2):
            await asyncio.gather(*(house.boards.fresh(NIGHT) for _ in range(400)))

    asyncio.run(scenario())
    assert house.worked_out == [NIGHT]
    assert house.looks <= 3


def test_each_of_forty_changes_is_in_the_answer_to_its_request_and_they_share_the_work(house):
    async def change_and_ask(turns):
        for _ in range(turns):
            await asyncio.sleep(0)
        house.mark = mark = house.mark + 1
        return (await house.boards.fresh(NIGHT)).mark >= mark

    async def scenario():
        return await asyncio.gather(*map(change_and_ask, range(40)))

    assert all(asyncio.run(scenario()))
    assert len(house.worked_out) <= 3


def test_the_boards_that_are_kept_have_so_many_rows_and_no_more(house):
    house.guests = 1000
    nights = [Venue(is_night=True, pk=pk) for pk in range(60)]

    async def scenario():
        for night in nights:
            await house.boards.fresh(night)
        return await house.boards.unchanged(nights)

    kept = asyncio.run(scenario())
    assert nights[-1] in kept
    assert boards.ROWS_KEPT / 2 < 1000 * len(kept) <= boards.ROWS_KEPT


class Phone:
    def __init__(self, house, room=None, **wish):
        self.house, self.heard, self.woken = house, [], []
        self.following = Following(house.boards, lambda *table: self.woken.append(table))
        address = Address("tables", "one")
        self.following.set(
            self, standings_feed(address, FollowStandings(**wish), None, self.hear, room)
        )
        self.running = asyncio.create_task(self.following.run())

    async def hear(self, text):
        self.heard.append(json.loads(text))

    async def nets(self):
        """Of each message so far, once the process has had time to send another."""
        looks = self.house.looks
        async with asyncio.timeout(20):
            while self.house.looks < looks + 5:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        return [message["rows"][0]["net"] for message in self.heard if message["rows"]]


def test_a_page_is_sent_at_first_and_then_once_for_each_change_even_after_an_outage(house):
    async def scenario():
        phone = Phone(house)
        assert await phone.nets() == [1]
        house.fails, house.mark = True, 2
        await asyncio.sleep(0.05)
        house.fails = False
        assert await phone.nets() == [1, 2]

    asyncio.run(scenario())


def test_a_change_that_a_page_does_not_show_is_not_sent(house):
    async def scenario():
        phone = Phone(house, rows=0)
        await phone.nets()
        house.mark = 2
        await phone.nets()
        return phone.heard

    assert len(asyncio.run(scenario())) == 1
    assert len(house.worked_out) == 2


def test_standings_wait_until_their_table_has_been_told_the_result(house):
    async def scenario():
        room = SimpleNamespace(table_id=1, revision=1)
        phone = Phone(house, room)
        assert await phone.nets() == [1]
        house.mark = 2
        assert await phone.nets() == [1]
        assert set(phone.woken) == {(1, 2)}
        room.revision = 2
        assert await phone.nets() == [1, 2]

    asyncio.run(scenario())
