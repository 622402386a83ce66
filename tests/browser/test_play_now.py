"""From the lobby to a seat."""

import re

from playwright.sync_api import expect

from tests.rig.browser import (
    PHONE,
    SMALL_PHONE,
    serious_faults,
    with_a_stopped_clock,
    with_routing,
)
from tests.rig.finger import Finger
from tests.rig.salon import SEATS


def play_now(page):
    return page.get_by_role("button", name="Play now", exact=True)


def test_a_visitor_gives_a_name_is_seated_and_finds_the_way_back(visit):
    visit.excuse("status of 400")
    page = visit("/", SMALL_PHONE, before=with_a_stopped_clock)
    name = page.get_by_label("Your name")
    expect(play_now(page)).to_be_in_viewport(ratio=1)
    Finger(page).double_tap(play_now(page), between=name)
    expect(name).to_be_focused()
    page.clock.resume()
    name.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Type a name")
    assert serious_faults(page) == []
    name.fill("<b>Mei</b>")
    name.press("Enter")
    expect(page.locator(".seat[data-mine]")).to_contain_text("<b>Mei</b>")
    table = page.url

    page.go_back()
    way_back = page.get_by_role("link", name="Back to your table")
    expect(way_back).to_be_in_viewport(ratio=1)
    expect(way_back.locator(".portrait")).to_be_visible()
    play_now(page).tap()
    expect(page).to_have_url(table)


def test_play_now_asks_once_says_what_went_wrong_and_queues_at_a_full_table(salon):
    table = salon()
    for seat in SEATS:
        table.guest(f"Guest {seat}", seat)
    page = table.page(table.guest("Mei"), PHONE, before=with_routing)
    with_a_stopped_clock(page)
    page.goto("/")
    held, word = [], page.get_by_role("status")
    page.route("**/api/play", lambda route: held.append(route))

    def answer(**reply):
        with page.expect_request("**/api/play"):
            play_now(page).press("Enter")
        play_now(page).press("Enter")
        expect(play_now(page)).to_have_attribute("aria-busy", "true")
        assert len(held) == 1
        held.pop().fulfill(**reply)

    answer(body="A proxy's page")
    expect(word).to_contain_text("cannot be reached")
    answer(json={"table": table.slug, "url": table.path, "seated": False})
    expect(word).to_contain_text("No seat is free")
    page.clock.resume()
    table.watcher.next("queue")
    assert len(table.truth["queue"]) == 1


def test_a_guest_whose_cookie_has_gone_is_asked_for_a_name(salon, visit):
    visit.excuse("status of 400")
    table = salon()
    page = table.page(table.guest("Mei"), PHONE)
    page.goto("/")
    page.context.clear_cookies(name=re.compile("guest"))
    play_now(page).tap()
    expect(page.get_by_label("Your name")).to_be_focused()
