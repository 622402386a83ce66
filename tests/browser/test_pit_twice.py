"""Admin under a double tap, Back and reload."""

import pytest
from playwright.sync_api import expect

from tests.rig.browser import PHONE


@pytest.fixture
def pit(visit, server, host, join):
    """A table's page on a phone, and what the log has of that table and its one guest."""
    slug = host.open(None)
    join(slug, "Will", seat=1)
    [(table, guest)] = server.sql(
        "SELECT table_id, guest_id FROM table_stack JOIN table_table ON table_id = table_table.id "
        f"WHERE slug = '{slug}'"
    )

    def logged():
        about = f"table_id = {table} OR guest_id = {guest}"
        rows = server.sql(f"SELECT kind FROM table_action WHERE {about} ORDER BY id")
        return [kind for (kind,) in rows]

    return visit.as_host(f"/admin/table/table/{table}/change/", PHONE), logged


def test_back_and_reload_find_a_form_spent_and_a_fresh_one_gives_again(pit):
    page, logged = pit

    def give():
        page.get_by_label("How many").fill("50")
        page.get_by_label("Reason").fill("Prize")
        page.get_by_role("button", name="Give the chips").click()
        expect(page.locator(".messagelist")).to_contain_text("Gave 50 chips")

    page.get_by_role("link", name="Will").click()
    page.get_by_role("link", name="Give chips…").click()
    give()
    for again in (page.go_back, page.reload):
        again()
        expect(page.locator(".notice")).to_contain_text("already done")
        expect(page.get_by_role("button", name="Give the chips")).to_have_count(0)
    page.get_by_role("link", name="Open a fresh form").click()
    give()
    assert logged() == ["give", "give"]


def test_a_second_tap_neither_sends_again_nor_presses_the_opposite(pit):
    page, logged = pit
    # The pages' animations stand still, so however slow the machine, the tap is a quick one.
    devtools = page.context.new_cdp_session(page)
    pause = page.get_by_role("button", name="Pause")
    pause.click(trial=True)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    twice = """(button) => {
        const sent = [];
        addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
        button.click();
        button.click();
        return sent;
    }"""
    with page.expect_navigation():
        assert pause.evaluate(twice) == [True, False]
    expect(page.locator(".messagelist")).to_contain_text("is paused")

    resume = page.get_by_role("button", name="Resume")
    resume.tap(force=True)
    assert page.locator("form[aria-busy]").count() == 0
    assert logged() == ["pause"]
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    resume.tap()
    expect(page.locator(".messagelist")).to_contain_text("plays on")


def test_a_second_tap_does_not_log_out_where_the_next_page_has_that_button(pit):
    page, _ = pit
    close = page.get_by_role("link", name="Close…")
    close.click(trial=True)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    with page.expect_navigation():
        close.tap()
    can_be_hit = """(controls) => controls.filter((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map((control) => control.innerText.trim())"""
    assert page.locator("a, button").evaluate_all(can_be_hit) == []
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    page.get_by_role("button", name="Log out").tap(trial=True)
