"""The tips of a guest's first hand. tests/js/lesson.test.js has their every case."""

from playwright.sync_api import expect

from tests.rig.browser import PHONE, serious_faults
from tests.rig.salon import BOTH_DRAW, STILL, button, expect_phase


def test_a_first_hand_teaches_itself_in_nobodys_way_and_a_second_does_not(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE, tips=True)
    tip = page.locator(".coach:visible p")
    expect(tip).to_have_text("Pick a side.")
    assert serious_faults(page) == []
    tip.tap(force=True, position={"x": 2, "y": 2})
    expect(tip).to_have_text("Now tap Ready.")
    assert table.watcher.next("bets")["bets"] == {"player": 500}
    button(page, "ready").tap()
    table.until_squeeze()
    expect(tip).to_have_text("Peel here: pull the corner up.")
    page.keyboard.press("ArrowUp")
    expect(tip).to_have_count(0)
    table.turn_until(mei, "banker", 0)
    expect(tip).to_have_text("The side closest to 9 wins.")
    expect(page.locator(".announcer")).to_contain_text("The side closest to 9 wins.")
    table.turn_until(mei, "player", 2)
    expect(tip).to_have_text("Player had 4. On 5 or less it gets a third card.")
    table.turn_until(mei, "banker", 2)
    expect(tip).to_have_text("Banker had 3, so the rules give it a third card.")

    table.until("betting")
    expect_phase(page, "betting")
    expect(tip).to_have_count(0)
    expect(table.page(mei, PHONE, tips=True).locator(".coach")).to_be_hidden()
    elsewhere = salon()
    elsewhere.same_guest(mei, 1)
    page.goto(elsewhere.path)
    expect(page.locator(".seat[data-mine]")).to_be_visible()
    expect(tip).to_have_count(0)


def test_tips_that_are_dismissed_do_not_return_with_a_bet_or_a_reload(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE, tips=True)
    page.get_by_role("button", name="Skip the tips").tap()
    expect(page.locator(".coach")).to_be_hidden()
    page.keyboard.press("b")
    assert table.watcher.next("bets")["bets"] == {"banker": 500}
    expect(page.locator(".coach")).to_be_hidden()
    page.reload()
    expect(page.locator(".spot.banker .own")).to_have_text("5")
    expect(page.locator(".coach")).to_be_hidden()
