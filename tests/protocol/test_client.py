"""The client that opens docs/protocol.md, taken from the page and run as its reader would."""

import os
import re
import subprocess
import sys

import pytest

from tests.rig.client import PATIENCE
from tests.rig.felt import BANKER_WINS, PLAYER_WINS
from tests.rig.server import ROOT

PAGE = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
CLIENT = re.search(r"(?s)```python\n(.*?)```", PAGE)[1]


@pytest.fixture
def start(server):
    """Starts the client at a table."""
    clients = []

    def start(slug):
        client = subprocess.Popen(
            [sys.executable, "-c", CLIENT, server.url, slug],
            env={**os.environ, "no_proxy": "*"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        clients.append(client)
        return client

    yield start
    for client in clients:
        with client:
            client.kill()


def last_words(client):
    return client.communicate(timeout=PATIENCE)[0], client.returncode


def test_the_client_plays_a_hand(server, start):
    client = start(server.open_table(BANKER_WINS * 3, min=20))
    assert last_words(client) == ("Winner: banker. Chips returned: 39.0\n", 0)


def test_the_client_finds_a_free_seat_and_its_own_payout(server, join, start):
    slug = server.open_table(PLAYER_WINS * 3)
    other = join(slug, "Bo", seat=1)
    other.do("bet", hand=1, bets={"player": 2500})
    other.do("ready", hand=1)
    other.next("betting", hand=2)
    other.do("bet", hand=2, bets={"player": 2500})
    client = start(slug)
    other.next("bets", seat=2, ready=True)
    other.do("ready", hand=2)
    assert last_words(client) == ("Winner: player. Chips returned: 0.0\n", 0)


def test_the_client_says_why_it_was_refused(server, start):
    slug = server.open_table()
    server.sql(f"UPDATE table_table SET locked = TRUE WHERE slug = '{slug}'")
    sentence = "The host has locked this table to newcomers. You can watch.\n"
    assert last_words(start(slug)) == (sentence, 1)
