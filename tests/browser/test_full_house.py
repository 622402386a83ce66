"""What a newcomer sees of a full house, and that they get in with no further tap."""

import sys

import pytest
from playwright.sync_api import expect

from tests.rig.browser import PHONE
from tests.rig.host import Host
from tests.rig.server import ROOT, Server

# Full for as long as a file is there, and with short waits.
FULL_ON_DEMAND = f"""
import os, sys
sys.path.insert(0, {str(ROOT)!r})
from casino import cli, servers

def run(*arguments, run=servers.run, **named):
    from casino.pages import refusing
    from table.live.crowds import strain
    from table.live.crowds import usher
    refusing.FULL_SECONDS, usher.FEWEST_SOCKETS = (2, 2), 0
    strain.Strain.has_room = lambda *_: not os.path.exists("full")
    run(*arguments, **named)

servers.run = run
cli.main()
"""
WAITING = "The house is full. Waiting for a place…"


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    command = (sys.executable, "-c", FULL_ON_DEMAND)
    with Server(tmp_path_factory.mktemp("full"), command=command) as house:
        yield house


def test_a_page_a_socket_and_a_name_each_say_that_it_is_full_and_then_get_in(house, visit):
    full = house.data / "full"
    visit.excuse("503")
    with Host(house) as host:
        night = host.night()
        host.open(None, night=night)
    door = visit(f"/nights/{night}/", PHONE, at=house)

    def fill_once_the_page_has_come(page):
        page.route("**/catalog.js", lambda route: (full.touch(), route.continue_()))

    table = visit("/tables/main/", PHONE, at=house, before=fill_once_the_page_has_come)
    expect(table.locator(".offline")).to_have_text(WAITING)
    expect(table.locator(".offline")).to_be_visible()
    table.unroute("**/catalog.js")
    lobby = visit("/", PHONE, at=house)
    expect(lobby.get_by_role("heading")).to_have_text("The house is full")
    door.get_by_label("Your name").fill("Ana")
    door.get_by_role("button", name="Take a seat").click()
    expect(door.get_by_role("alert")).to_have_text(WAITING)

    full.unlink()
    expect(door.locator("body[data-seated]")).to_be_attached()
    expect(lobby.get_by_role("link", name="Rules").first).to_be_visible()
    expect(table.locator(".offline")).to_be_hidden()
