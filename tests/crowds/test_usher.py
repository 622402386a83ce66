"""Who is let in to a full house, by page and by socket."""

import asyncio
from time import monotonic

import pytest

from casino.pages.handler import Pages
from table.live.crowds import strain, usher
from table.live.crowds.usher import Usher
from table.live.wire.protocol import Close
from table.models import Guest
from table.play.house import guests
from tests.crowds.asking import Request
from tests.rig.wires import Wire, in_a_house, until

pytestmark = [pytest.mark.usefixtures("east"), pytest.mark.server("daphne")]
NAME = b'{"name": "Ana"}'


@pytest.fixture(autouse=True)
def one_socket_is_a_crowd(monkeypatch):
    for module in (strain, usher):
        monkeypatch.setattr(module, "FEWEST_SOCKETS", 1)


async def filled(house):
    """An usher whose loop has kept being late, and the two watchers that it let in before."""
    door = Usher(house)
    inside = [await Wire(house, "east", usher=door, cookies=f"csrftoken={c * 32}") for c in "st"]
    loop, ahead = asyncio.get_running_loop(), 0
    while door.strain.level < 1.9:
        ahead += 0.5
        loop.time = lambda ahead=ahead: monotonic() + ahead
        await asyncio.sleep(0)
    assert house.counts.full
    return door, inside


def test_a_full_house_lets_in_only_sockets_that_hold_a_seat_or_are_the_hosts(seated, host):
    named = guests.welcome("Jun")[1]

    async def play(house):
        door, _ = await filled(house)
        newcomers = [Wire(house, "east", secret, usher=door) for secret in ("", "made-up", named)]
        mei = Wire(house, "east", seated, usher=door)
        television = Wire(house, "east", usher=door, cookies=host)
        assert [(await one).closed for one in newcomers] == [Close.TOO_MANY_WATCHERS] * 3
        assert [(await one).closed for one in (mei, television)] == [None, None]
        assert (await mei.ask("bet", hand=1, bets={"tie": 500}))["type"] == "ok"
        assert (house.counts.turned_away, door.sockets) == ({"socket": 3}, 4)

    in_a_house(play)


def test_a_newcomer_is_told_in_their_language_when_to_try_again_and_nothing_is_stored():
    async def play(house):
        pages = Pages((await filled(house))[0])
        waits = set()
        for _ in range(30):
            page = await Request(pages, "/tables/east/", accept_language="zh-hant")
            assert (page.status, page.headers["cache-control"]) == (503, "no-store")
            assert page.headers["refresh"] == page.headers["retry-after"]
            waits.add(page.headers["refresh"])
        assert len(waits) > 1
        assert b'lang="zh-hant"' in page.body
        assert b"The house is full" in (await Request(pages, "/")).body
        naming = await Request(pages, "/api/guest", "csrftoken=another", body=NAME)
        assert (naming.status, naming.json["code"]) == (503, "house_full")
        assert int(naming.headers["retry-after"]) >= 10
        form = await Request(pages, "/language", "csrftoken=another", body=b"")
        assert (form.status, "refresh" in form.headers) == (503, False)
        assert not pages.guests._threads._threads

    in_a_house(play)
    assert not Guest.objects.exists()


def test_a_full_house_serves_seats_the_host_a_log_in_and_a_link_to_a_seat(seated, host):
    link = f"/tables/east/move/{guests.move_token(guests.find(seated))}/"
    asked = [("/tables/east/", f"guest={seated}"), ("/", host), ("/admin/login/", ""), (link, "")]

    async def play(house):
        pages = Pages((await filled(house))[0])
        return [(await Request(pages, *one)).status for one in asked]

    assert in_a_house(play) == [200] * 4


def test_in_a_full_house_play_now_answers_only_a_guest_who_holds_a_seat(seated):
    named = guests.welcome("Jun")[1]

    async def play(house):
        pages = Pages((await filled(house))[0])
        cookies = (f"guest={secret}; csrftoken={'u' * 32}" for secret in (named, seated))
        token = {"body": b"{}", "x-csrftoken": "u" * 32}
        return [(await Request(pages, "/api/play", cookie, **token)).json for cookie in cookies]

    newcomer, mei = in_a_house(play)
    assert (newcomer["code"], mei["table"]) == ("house_full", "east")


def test_a_watcher_who_is_inside_may_give_a_name_and_sit_but_bring_nobody_else():
    async def play(house):
        door, _ = await filled(house)
        browser = f"csrftoken={'t' * 32}"
        named = await Request(Pages(door), "/api/guest", browser, body=NAME)
        assert named.status == 200
        secret = named.headers["set-cookie"].split(";")[0].partition("=")[2]
        ana = await Wire(house, "east", secret, usher=door, cookies=browser)
        assert (await ana.ask("sit", seat=2))["type"] == "ok"
        assert (await Wire(house, "east", usher=door, cookies=browser)).closed

    in_a_house(play)


def test_a_crowd_at_the_door_costs_one_look_up_and_takes_only_the_places_that_are_free():
    async def play(house):
        door, _ = await filled(house)
        door.strain.has_room = lambda sockets: sockets < 5
        find, asked = house.door._seats._find, []
        house.door._seats._find = lambda keys: asked.append(keys) or find(keys)
        crowd = [Wire(house, "east", f"secret-{n}", usher=door) for n in range(100)]
        assert [(await one).closed for one in crowd].count(None) == 3
        assert len(asked) == 1

    in_a_house(play)


def test_a_house_that_empties_is_open_again():
    async def play(house):
        door, inside = await filled(house)
        for one in inside:
            await one.close()
        await until(lambda: not house.counts.strain)
        assert (house.counts.full, door.sockets, door._browsers) == (False, 0, {})
        assert (await Wire(house, "east", usher=door)).closed is None

    in_a_house(play)
