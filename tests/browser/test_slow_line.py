"""Between a finger and the table: wishes that are slow, late or held up on the way."""

import pytest
from playwright.sync_api import expect

from tests.rig.browser import HIDE, PHONE, with_a_stopped_clock
from tests.rig.salon import STILL, button, own_stack, staked


@pytest.fixture(autouse=True)
def _a_failed_socket_is_no_fault_here(visit):
    visit.excuse("WebSocket connection")


def test_a_removal_looks_unconfirmed_and_says_when_it_came_too_late(salon, line):
    table = salon(pace=STILL)
    mei = table.guest("Mei", 1)
    table.bet(mei, banker=25)
    page = table.page(mei, PHONE, at=line, before=with_a_stopped_clock)
    spot = page.locator(".spot.banker")
    line.stall()
    button(page, "clear").tap()
    expect(spot.locator(".own")).to_have_css("outline-style", "dashed")
    expect(spot).to_contain_text("Yours: 25, not taken back yet. Removing…")
    expect(own_stack(page)).to_have_text("975")
    table.ready(mei)
    line.mend()
    expect(page.locator(".toast")).to_have_text("Too late: bets had closed. You have 25 on Banker.")
    assert table.bets_at(1) == {"banker": 25}


def test_the_ready_that_follows_a_late_bet_does_not_cover_the_news_of_it(salon, line):
    table = salon(pace=STILL)
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE, at=line, before=with_a_stopped_clock)
    line.stall()
    page.locator(".spot.banker").tap()
    button(page, "ready").tap()
    table.ready(mei)
    line.mend()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    told = page.locator(".toast").text_content()
    assert told == "Too late: bets had closed. You have no bet on this hand."


def test_until_the_table_answers_the_menu_offers_only_what_needs_no_table(salon, line):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE, at=line, before=with_a_stopped_clock)
    line.stall()
    page.reload()
    expect(page.get_by_text("Connecting…", exact=True)).to_be_visible()
    page.get_by_role("button", name="Menu").tap()
    offered = set()
    for group in page.locator("#menu-sheet summary").all():
        group.press("Enter")
        offered |= {*page.locator("#menu-sheet .content :is(a, button):visible").all_inner_texts()}
    assert offered == {"Rules", "Dealer's drill", "Lobby", "My page"}
    line.mend()
    expect(button(page, "sound")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_text("Connecting…", exact=True)).to_be_hidden()


@pytest.mark.parametrize("given_up_by", ["silence", "a reload"])
def test_a_tap_held_on_a_socket_that_was_given_up_replaces_no_later_bet(salon, line, given_up_by):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE, at=line, before=with_a_stopped_clock)
    line.hold()
    page.locator(".spot.tie").tap()
    if given_up_by == "silence":
        page.clock.run_for(9500)
        expect(staked(page)).to_have_text("5T")
        button(page, "clear").tap()
    else:
        page.reload()
        expect(page.locator("body[data-online]")).to_be_attached()
    page.locator(".spot.banker").tap()
    expect(staked(page)).to_have_text("5B")
    line.deliver()
    assert table.bets_at(1) == {"banker": 5}


def test_a_ready_that_was_lost_with_its_socket_follows_its_bet_on_the_next(salon, line):
    table = salon()
    table.guest("Bo", 2)
    page = table.page(table.guest("Mei", 1), PHONE, at=line, before=with_a_stopped_clock)
    line.die()
    page.locator(".spot.banker").tap()
    button(page, "ready").tap()
    page.clock.run_for(9500)
    expect(button(page, "ready")).to_have_attribute("aria-pressed", "true")
    assert table.bets_at(1) == {"banker": 5}
    expect(page.locator(".toast")).to_be_empty()


def test_giving_a_name_on_a_slow_line_is_not_called_a_lost_connection(salon, line):
    page = salon().page(size=PHONE, at=line, before=with_a_stopped_clock)
    page.locator("#name").fill("Mei")
    line.stall()
    page.keyboard.press("Enter")
    expect(page.locator("body[data-online]")).to_have_count(0)
    page.clock.run_for(3000)
    assert page.locator(".offline").is_hidden()
    page.clock.run_for(7500)
    expect(page.locator(".offline")).to_be_visible()
    line.mend()
    expect(page.locator(".seat[data-mine]")).to_be_attached()


def test_chat_on_a_stalled_line_looks_unsent_and_is_said_once(salon, line):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE, at=line, before=with_a_stopped_clock)
    button(page, "chat").tap()
    line.hold()
    page.get_by_label("Say something").fill("Anyone there?")
    page.keyboard.press("Enter")
    expect(page.locator(".chat .log")).to_have_text("Anyone there? Sending…")
    page.clock.run_for(9500)
    expect(page.locator(".chat .log")).to_have_text("Mei Anyone there?")
    expect(page.get_by_label("Say something")).to_be_empty()
    line.deliver()
    assert [said["text"] for said in table.truth["chat"]] == ["Anyone there?"]


@pytest.mark.parametrize("socket", ["slow", "dead"])
def test_no_tap_is_lost_while_a_woken_page_tries_its_socket(salon, line, socket):
    table = salon()
    table.guest("Bo", 2)
    page = table.page(table.guest("Mei", 1), PHONE, at=line, before=with_a_stopped_clock)
    if socket == "dead":
        line.die()
    line.stall()
    page.evaluate(HIDE, False)
    page.clock.run_for(3000)
    assert page.locator("body[data-online]").count() == 1
    page.locator(".spot.banker").tap()
    button(page, "ready").tap()
    line.mend()
    expect(button(page, "ready")).to_have_attribute("aria-pressed", "true")
    assert table.bets_at(1) == {"banker": 5}
    expect(page.locator(".toast")).to_be_empty()
    assert not any(event["guest"]["away"] for event in table.watcher.all("seat"))
