"""A request that fails or stalls says so, and can be made again."""

import time

import pytest
from playwright.sync_api import expect

from tests.rig.browser import PHONE, with_a_stopped_clock, with_routing
from tests.rig.salon import BANKER_NATURAL, from_menu

UNREACHABLE = "The table cannot be reached. Check your connection and try again."
PAST_PATIENCE_MS = 13_000


@pytest.fixture(autouse=True)
def _a_failed_request_is_no_fault_here(visit):
    visit.excuse("Failed to load resource")


def fail_once(page, address):
    page.route(address, lambda route: route.fulfill(status=502, json={"proxy": "down"}), times=1)


def stall(page, address):
    """Returns the requests that are held, until `page.unroute`."""
    held = []
    page.route(address, lambda route: held.append(route))
    return held


def try_again(page):
    expect(page.get_by_role("alert").filter(has_text=UNREACHABLE)).to_be_in_viewport()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text(UNREACHABLE)).to_have_count(0)


def test_earlier_hands_that_do_not_come_are_not_the_end_of_the_list(salon):
    table = salon(BANKER_NATURAL * 52)
    mei = table.guest("Mei", 1)
    for hand in range(1, 52):
        mei.do("bet", hand=hand, bets={"banker": 500})
        mei.do("ready", hand=hand)
        # At this pace only the socket's allowance of commands holds a guest back.
        time.sleep(0.04)
    page = table.page(mei, PHONE, before=with_routing)
    hands = page.locator("#hands-sheet li")
    fail_once(page, "**/my-hands")
    from_menu(page, "My hands")
    try_again(page)
    expect(hands).to_have_count(50)

    fail_once(page, "**/my-hands?before=*")
    page.get_by_role("button", name="Earlier hands").click()
    try_again(page)
    expect(hands).to_have_count(51)
    expect(page.get_by_role("button", name="Earlier hands")).to_be_hidden()

    page.get_by_role("button", name="Close").click()
    from_menu(page, "My hands")
    expect(hands).to_have_count(50)
    expect(hands.first).to_be_in_viewport()


def test_odds_and_a_shoes_record_say_when_they_cannot_be_had(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE, before=with_routing)
    fail_once(page, "**/odds")
    from_menu(page, "Odds")
    try_again(page)
    expect(page.locator("#odds-sheet")).to_contain_text("1.06%")

    fail_once(page, "**/api/tables/*/shoes/1")
    page.goto(f"{table.path}shoes/1/")
    expect(page.get_by_text("Checking the shoe…")).to_be_hidden()
    try_again(page)
    expect(page.locator("#verdict[data-status]")).to_be_visible()


def test_a_stalled_request_is_given_up_by_the_drill_and_by_the_lobby(visit):
    def stalled(page):
        with_a_stopped_clock(page)
        with_routing(page)
        stall(page, "**/api/drill?*")

    page = visit("/drill/", PHONE, before=stalled)
    expect(page.locator("#question")).to_have_text("Dealing…")
    page.clock.run_for(PAST_PATIENCE_MS)
    page.unroute("**/api/drill?*")
    try_again(page)
    expect(page.locator("#felt .card")).to_have_count(4)

    page.goto("/")
    held = stall(page, page.url)
    with page.expect_request(page.url):
        page.clock.run_for(5000)
    page.clock.run_for(PAST_PATIENCE_MS)
    expect(page.get_by_role("alert")).to_contain_text("this list may be out of date")
    assert len(held) == 1
    page.unroute(page.url)
    page.clock.run_for(5000)
    expect(page.get_by_text("this list may be out of date")).to_have_count(0)
