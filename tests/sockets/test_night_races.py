"""On SQLite in one process, and on PostgreSQL in two, where locks are really contested."""

from collections import Counter

import pytest

from table.rules.seats import SEATS
from tests.rig import footing
from tests.rig.client import guest_cookie
from tests.rig.rush import arrive, at_once
from tests.rig.server import Server

pytestmark = pytest.mark.server("daphne")


@pytest.fixture
def servers(server, tmp_path):
    if not footing.on_postgres():
        yield server, server
        return
    with Server(tmp_path) as east, Server(tmp_path) as west:
        yield east, west
        assert "Traceback" not in east.output + west.output, east.output + west.output


def a_crowd_arrives(servers, night):
    """Twenty-five guests, of whom five have the link open in two tabs."""
    cookies = [guest_cookie(servers[0], f"Guest {number}") for number in range(25)]
    tabs = [(servers[n % 2], f"/api/nights/{night}/seat", cookies[n % 25]) for n in range(30)]
    answers = at_once(arrive, tabs)
    assert [answer for answer in answers if not answer["seated"]] == []
    assert answers[25:] == answers[:5]
    return [answer["table"] for answer in answers[:25]]


def two_guests_swap_tables(servers, night, join):
    """Each table's sockets are in a process of its own, if there are two."""
    cookies = [guest_cookie(servers[0], name) for name in ("Mei", "Jun")]
    mei, jun = (
        [join(f"{night}-{n + 1}", cookie=cookie, at=servers[n]) for n in (0, 1)]
        for cookie in cookies
    )
    for turn in range(12):
        here, there = turn % 2, 1 - turn % 2
        at_once(lambda guest, seat: guest.do("sit", seat=seat), [(mei[here], 1), (jun[there], 2)])
        for table, name in ((here, "Mei"), (there, "Jun")):
            seats = mei[table].sync()["seats"]
            assert [(seat["name"], seat["stack"]) for seat in seats] == [(name, 100_000)]


def test_a_crowd_and_a_swap_leave_each_guest_one_seat_and_one_stack(servers, join, as_host):
    crowded, quiet = as_host(
        "print(*(nights.start_night(order.part(n), 'Race', n, {}).slug for n in (25, 20)))",
        at=servers[0],
    ).split()
    for slug, count in Counter(a_crowd_arrives(servers, crowded)).items():
        seats = join(slug, at=servers[1]).snapshot["seats"]
        assert [seat["stack"] for seat in seats] == [100_000] * count
    two_guests_swap_tables(servers, quiet, join)
    audit = servers[0].run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


def test_two_queues_share_out_a_table_that_is_added(servers, join, as_host):
    night = as_host("print(nights.start_night(order, 'Queues', 20, {}).slug)", at=servers[0])
    waiting = []
    for number, server in enumerate(servers, start=1):
        for seat in SEATS:
            join(f"{night}-{number}", f"Guest {seat}", seat=seat, at=server)
    for number in range(12):
        waiting.append(join(f"{night}-{number % 2 + 1}", f"Late {number}", at=servers[number % 2]))
        waiting[-1].do("queue", on=True)
    as_host(f"nights.add_table(order, Night.objects.get(slug={night!r}), {{}})", at=servers[0])
    for guest in waiting[:10]:
        assert guest.next("snapshot")["you"]["elsewhere"] == f"{night}-3"
    queues = [[entry["name"] for entry in guest.sync()["queue"]] for guest in waiting[10:]]
    assert queues == [["Late 10"], ["Late 11"]]
