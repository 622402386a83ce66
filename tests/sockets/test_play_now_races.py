"""Two processes, so that on either database the locks are really contested."""

from collections import Counter

import pytest

from tests.rig.client import guest_cookie
from tests.rig.rush import arrive, at_once
from tests.rig.server import Server

pytestmark = pytest.mark.server("daphne")


def test_a_rush_fills_tables_in_turn_up_to_the_limit_and_nobody_gets_two_seats(tmp_path, join):
    with (
        Server(tmp_path, CASINO_GUEST_TABLES="2") as east,
        Server(tmp_path, CASINO_GUEST_TABLES="2") as west,
    ):
        cookies = [guest_cookie(east, f"Guest {number}") for number in range(33)]
        tabs = [(server, "/api/play", cookie) for cookie in cookies for server in (east, west)]
        answers = at_once(arrive, tabs)
        assert answers[::2] == answers[1::2]
        tables = Counter(answer["table"] for answer in answers[::2] if answer["seated"])
        assert list(tables.values()) == [10] * 3
        snapshots = [join(slug, at=west).snapshot for slug in tables]
        assert sorted(one["table"]["name"] for one in snapshots) == ["Main", "Salon 2", "Salon 3"]
        assert len({seat["tag"] for one in snapshots for seat in one["seats"]}) == 30
        audit = east.run("audit")
        assert audit.returncode == 0, audit.stdout + audit.stderr
        assert "Traceback" not in east.output + west.output, east.output + west.output
