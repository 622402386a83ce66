"""The floor in a real browser, against a real server."""

import pytest
from playwright.sync_api import expect

from tests.rig.browser import DESKTOP, SMALL_PHONE, serious_faults


@pytest.fixture
def floor(visit):
    """Logs in, and shows the floor with only one table on it."""

    def floor(slug, size=DESKTOP):
        page = visit.as_host(f"/admin/?q={slug}", size)
        expect(page.locator(".glance")).to_have_count(1)
        return page

    return floor


def test_the_floor_follows_play_and_keeps_what_is_being_typed(floor, server, join):
    assert server.run("open_table", "followed").returncode == 0
    page = floor("followed")
    pause = page.get_by_role("button", name="Pause").element_handle()
    word = page.get_by_label("A word to every screen")
    word.fill("Supper is")
    join("followed", "<b>Ann</b>", seat=3)
    expect(page.locator(".seated")).to_contain_text("3 <b>Ann</b>")
    expect(word).to_be_focused()
    expect(word).to_have_value("Supper is")

    other = floor("followed")
    other.get_by_role("button", name="Lock").click()
    page.get_by_role("button", name="Unlock").wait_for()
    pause.click()  # The very button that was there before the refreshes.
    expect(page.locator(".messagelist")).to_have_text("Followed is paused.")
    other.get_by_role("button", name="Resume").click()
    expect(page.locator(".phase")).not_to_contain_text("Paused")


def test_a_floor_that_cannot_refresh_says_so_until_it_can(floor, server, visit):
    assert server.run("open_table", "cut-off").returncode == 0
    page = floor("cut-off")
    page.context.set_offline(True)
    expect(page.locator("#stale")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#stale")).to_be_hidden()
    visit.complaints[:] = [said for said in visit.complaints if "DISCONNECTED" not in said]
    page.context.clear_cookies()
    expect(page.get_by_label("Password")).to_be_visible()


def test_a_night_is_started_on_a_small_phone(floor, server):
    assert server.run("open_table", "pocket").returncode == 0
    page = floor("pocket", SMALL_PHONE)

    def is_sound():
        assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0]
        assert serious_faults(page) == []

    is_sound()
    page.get_by_role("link", name="Start a night").click()
    page.get_by_label("How many guests?").fill("25")
    is_sound()
    page.get_by_role("button", name="Start the night").click()
    expect(page.locator(".glance")).to_have_count(3)
    is_sound()


def test_links_that_are_drawn_as_buttons_tabs_or_rows_are_not_underlined(floor, server, join):
    assert server.run("open_table", "plain").returncode == 0
    join("plain", "Ann", seat=3)
    page = floor("plain")
    for links in ("a.tap", ".pages a", ".seated a"):
        expect(page.locator(links).first).to_have_css("text-decoration-line", "none")
    expect(page.locator(".ways a").first).to_have_css("text-decoration-line", "underline")
