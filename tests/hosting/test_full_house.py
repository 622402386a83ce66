"""Windows' limit on a loop's sockets, put on a real server."""

import socket
import sys
from contextlib import ExitStack
from urllib.error import HTTPError

import pytest

from tests.rig.server import ROOT, Server, eventually, http

LIMIT = 64
AS_ON_WINDOWS = f"""
import selectors, sys

class Selector(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self._readers) > {LIMIT}:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = Selector
sys.path.insert(0, {str(ROOT)!r})
from casino import cli, servers
servers.MOST_SELECTED = {LIMIT}
cli.main()
"""


def health(house):
    try:
        with http.open(f"{house.url}/healthz", timeout=20) as answer:
            return answer.status
    except HTTPError as refusal:
        with refusal:
            return refusal.status, refusal.read(18)
    except OSError:
        return None


@pytest.mark.server("daphne")
def test_sockets_beyond_the_limit_are_turned_away_and_those_within_play_on(tmp_path, join):
    with Server(tmp_path, command=(sys.executable, "-c", AS_ON_WINDOWS)) as house:
        mei = join("main", "Mei", seat=1, at=house)
        with ExitStack() as crowd:
            for _ in range(2 * LIMIT):
                crowd.enter_context(socket.create_connection(("127.0.0.1", house.port)))
            assert eventually(lambda: health(house)) == (503, b"The house is full.")
            mei.do("bet", hand=1, bets={"banker": 500})
        eventually(lambda: health(house) == 200)
        join("main", "Ana", seat=2, at=house)
        assert house.output.count("--server uvicorn") == 1
        assert "Traceback" not in house.output
