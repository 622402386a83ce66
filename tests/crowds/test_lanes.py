"""Pages on a few threads. The views here are held, for as long as a test likes."""

import asyncio
import itertools
import threading

import pytest
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from casino import urls
from casino.pages import lanes
from casino.pages.handler import BYTES_A_PLACE, CROWDED, Pages
from table.live.crowds.usher import Usher
from tests.crowds.asking import Request
from tests.rig.wires import in_a_house, lose_time, until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.server("daphne")]

go_on, closed, threads = threading.Event(), threading.Event(), []


@csrf_exempt
def held(request):
    threads.append(threading.current_thread())
    assert go_on.wait(60)
    return HttpResponse()


def endless(request):
    def pieces():
        try:
            yield from itertools.repeat(b"row\n")
        finally:
            closed.set()

    return StreamingHttpResponse(pieces())


def hung(request):
    with connection.cursor() as cursor:
        threads.append(threading.current_thread())
        cursor.execute("SELECT pg_sleep(30)")
    return HttpResponse()


urlpatterns = [
    *(re_path(".*held$", held), path("endless", endless), path("hung", hung)),
    *urls.urlpatterns,
]


@pytest.fixture
def serve(settings):
    settings.ROOT_URLCONF = __name__
    for thing in (go_on, closed, threads):
        thing.clear()

    async def with_pages(play, house):
        try:
            await play(Pages(Usher(house)))
        finally:
            go_on.set()

    return lambda play: in_a_house(lambda house: with_pages(play, house))


async def flood(pages, lane, address, *, waiting, **more):
    """Every thread of the lane is held, and so many more requests wait."""
    running = lane._threads._max_workers
    expected = len(threads) + running
    requests = [Request(pages, address, **more) for _ in range(running + waiting)]
    await until(lambda: len(threads) == expected and lane.waiting >= min(waiting, lane.places))
    return requests


def test_a_flood_runs_on_two_threads_and_what_the_queue_cannot_hold_is_refused_at_once(serve):
    async def play(pages):
        pages.guests.places = 20
        requests = await flood(pages, pages.guests, "/held", waiting=20)
        page, call = await Request(pages, "/"), await Request(pages, "/api/guest", body=b"{}")
        assert (page.status, call.status, call.json["code"]) == (503, 503, "unavailable")
        assert b"Back in a moment" in page.body
        assert page.headers["refresh"] == page.headers["retry-after"]
        assert int(call.headers["retry-after"]) > 0
        vitals = pages.usher.vitals
        assert (vitals.pages_waiting, vitals.pages_refused) == (20, {"guests": 2})
        go_on.set()
        assert [(await one).status for one in requests] == [200] * 22
        assert (len(set(threads)), vitals.pages_waiting) == (2, 0)

    serve(play)


def test_a_request_that_has_waited_too_long_or_whose_client_has_left_is_never_run(serve):
    async def play(pages):
        *running, patient, gone = await flood(pages, pages.guests, "/held", waiting=2)
        gone.leave()
        assert (await gone).status is None
        lose_time(pages.guests.waits)
        assert (await patient).status == 503
        go_on.set()
        await asyncio.gather(*running)
        assert len(threads) == 2

    serve(play)


def test_large_bodies_fill_the_queue_sooner(serve):
    async def play(pages):
        await flood(pages, pages.guests, "/held", waiting=0)
        pages.guests.places = 25
        large = [Request(pages, "/held", body=bytes(9 * BYTES_A_PLACE)) for _ in range(3)]
        assert (await large[2]).status == 503
        assert pages.usher.vitals.pages_waiting == 2

    serve(play)


def test_no_flood_of_pages_or_log_ins_keeps_out_the_host_or_a_seated_guest(serve, host, seated):
    async def play(pages):
        made_up = "sessionid=" + "a" * 32
        pages.guests.places = CROWDED
        await flood(pages, pages.guests, "/held", waiting=CROWDED + 5, cookie=made_up)
        await flood(pages, pages.log_ins, "/admin/held", waiting=50, cookie=made_up, body=b"")
        assert (await Request(pages, "/admin/", host)).status == 200
        assert (await Request(pages, "/tables/east/", f"guest={seated}")).status == 200
        assert (await Request(pages, "/tables/east/", "guest=made-up")).status == 503

    serve(play)


def test_log_ins_and_a_hosts_long_pages_leave_guests_their_threads(serve, host):
    async def play(pages):
        await flood(pages, pages.log_ins, "/admin/held", waiting=5)
        await flood(pages, pages.hosts, "/admin/held", waiting=5, cookie=host)
        assert (await Request(pages, "/")).status == 200

    serve(play)


def test_a_guests_page_gives_way_to_a_commit_and_the_hosts_does_not(serve, host, monkeypatch):
    async def play(pages):
        writer = pages.usher.process.writer
        commit = asyncio.create_task(writer._run(lambda: go_on.wait(60)))
        await until(lambda: writer.working)
        assert (await Request(pages, "/")).status == 200, "It must not wait for ever."
        monkeypatch.setattr(lanes, "GIVES_WAY_TIMES", 10**6)
        page = Request(pages, "/catalog.js")
        assert (await Request(pages, "/admin/", host)).status == 200
        await asyncio.wait([page.task], timeout=0.2)
        assert page.status is None
        go_on.set()
        await commit
        assert (await page).status == 200

    serve(play)


@pytest.mark.parametrize("key", ["\0", "é", "a" * 9000])
def test_a_strange_session_does_not_spoil_the_look_up_of_the_hosts(serve, host, key):
    async def play(pages):
        await flood(pages, pages.log_ins, "/admin/held", waiting=0)
        strange, own = Request(pages, "/", f"sessionid={key}"), Request(pages, "/admin/", host)
        assert ((await own).status, (await strange).status) == (200, 200)

    serve(play)


@pytest.mark.parametrize("client", [{"deaf": True}, {"slow": True, "body": b"a"}])
def test_slow_clients_hold_no_thread(serve, client):
    async def play(pages):
        go_on.set()
        slow = [Request(pages, "/held", **client) for _ in range(10)]
        assert (await Request(pages, "/")).status == 200
        assert not any(one.task.done() for one in slow)

    serve(play)


@pytest.mark.parametrize("deaf", [True, False])
def test_downloads_take_turns_hold_up_no_page_and_stop_when_given_up(serve, host, deaf):
    async def play(pages):
        downloads = [Request(pages, "/endless", host, deaf=deaf) for _ in range(5)]
        await until(lambda: all(one.body for one in downloads))
        assert (await Request(pages, "/admin/", host)).status == 200
        assert not closed.is_set()
        downloads[0].leave()
        await downloads[0]
        assert closed.is_set()
        for one in downloads[1:]:
            one.leave()
            await one

    serve(play)


@pytest.mark.house("postgres")
def test_sessions_that_never_answer_are_cut_and_their_threads_serve_again(serve):
    async def play(pages):
        stuck = await flood(pages, pages.guests, "/hung", waiting=0)
        lose_time(pages.guests.hangs)
        assert [(await one).status for one in stuck] == [503, 503]
        assert (await Request(pages, "/")).status == 200

    serve(play)
    with connection.cursor() as cursor:
        asleep = "wait_event = 'PgSleep' AND datname = current_database()"
        cursor.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {asleep}")
