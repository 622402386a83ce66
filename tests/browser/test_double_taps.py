"""A double tap does one thing, and a button that awaits its answer looks it."""

from playwright.sync_api import expect

from tests.rig.browser import PHONE, SMALL_PHONE, with_a_stopped_clock
from tests.rig.finger import Finger
from tests.rig.salon import BANKER_NATURAL, BOTH_DRAW, SEATS, STILL, button


def settled(page, table):
    """The table as it is once it has answered all that the page sent."""
    expect(page.locator("[aria-busy], [data-unconfirmed]")).to_have_count(0)
    return table.truth


def test_two_taps_on_queue_join_it_however_slow_the_line(salon, line):
    table = salon()
    for seat in SEATS:
        table.guest(f"Guest {seat}", seat)
    page = table.page(table.guest("Mei"), PHONE, at=line, before=with_a_stopped_clock)
    finger, queue = Finger(page), button(page, "sit")
    finger.double_tap(queue, between=queue.get_by_text("Leave the queue"))
    assert len(settled(page, table)["queue"]) == 1

    line.stall()
    finger.tap(queue)
    finger.tap_again(after_ms=1000)
    expect(queue).to_have_attribute("aria-busy", "true")
    page.clock.run_for(1000)
    line.mend()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    finger.tap_again()
    assert settled(page, table)["queue"] == []


def test_two_taps_on_a_card_turn_one(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    bo, mei = table.guest("Bo", 1), table.guest("Mei", 2)
    table.bet(mei, player=25)
    table.ready(bo, mei)
    table.until_squeeze()
    page = table.page(mei, PHONE, before=with_a_stopped_clock)
    finger = Finger(page)
    finger.double_tap(page.locator(".held"), between=page.locator('[data-held="player-1"]'))
    assert settled(page, table)["cards"]["player"] == ["4S"]
    finger.tap_again(after_ms=400)
    assert settled(page, table)["cards"]["player"] == ["4S", "JD"]


def test_what_comes_under_the_finger_takes_no_second_half_but_a_spot_takes_every_tap(salon):
    table = salon(BANKER_NATURAL * 2, stack=25)
    page = table.page(table.guest("Mei"), PHONE, before=with_a_stopped_clock)
    finger, spot = Finger(page), page.locator(".spot.player")
    finger.double_tap(spot, between=page.locator(".seat[data-mine]"))
    assert settled(page, table)["seats"][0]["bets"] == {}

    finger.tap(spot)
    for _ in range(4):
        finger.tap_again()
    assert settled(page, table)["seats"][0]["bets"] == {"player": 2500}
    finger.double_tap(button(page, "ready"), between=button(page, "fresh"))
    finger.double_tap(button(page, "fresh"), between=page.locator(".rack"))
    expect(page.locator(".rack :checked + .chip")).to_have_text("5")

    finger.double_tap(button(page, "offer-company"), between=button(page, "pass"))
    truth = settled(page, table)
    assert (truth["hand"], truth["shoe"]["seat"]) == (2, 6)


def test_a_fast_bettor_loses_no_tap_to_the_one_beside_it(salon):
    table = salon(BANKER_NATURAL * 2)
    mei = table.guest("Mei", 1)
    table.bet(mei, banker=10)
    table.ready(mei)
    page = table.page(mei, SMALL_PHONE, before=with_a_stopped_clock)
    for first, second, stake in [
        (button(page, "repeat"), button(page, "double"), 20),
        (button(page, "clear"), button(page, "repeat"), 10),
        (page.locator(".rack label").nth(3), page.locator(".spot.banker"), 110),
    ]:
        Finger(page).tap_neighbours(first, second)
        assert settled(page, table)["seats"][0]["bets"] == {"banker": stake * 100}


def test_two_taps_open_a_sheet_move_a_switch_and_close_the_sheet_once_each(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE, before=with_a_stopped_clock)
    finger = Finger(page)
    finger.double_tap(page.get_by_role("button", name="Menu"))
    for name, pressed in [("sound", "false"), ("sit-out", "true")]:
        finger.double_tap(button(page, name))
        settled(page, table)
        expect(button(page, name)).to_have_attribute("aria-pressed", pressed)
    finger.double_tap(page.get_by_text("Name and seat"))
    finger.double_tap(button(page, "rename"))
    expect(page.locator("#name")).to_be_focused()
    finger.double_tap(page.get_by_role("button", name="Close"))
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator(".toast")).to_be_empty()


def test_a_seat_that_a_later_wish_has_overtaken_is_not_shown_as_an_error(salon, line):
    table = salon()
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE, at=line, before=with_a_stopped_clock)
    line.stall()
    seat = page.locator('.seat[data-seat="6"]')
    seat.tap()
    expect(seat).to_have_attribute("aria-busy", "true")
    stamp = page.evaluate("JSON.parse(localStorage['baccarat.stamp'])")
    mei.do("sit", seat=2, stamp={**stamp, "serial": stamp["serial"] + 1})
    line.mend()
    assert [guest["seat"] for guest in settled(page, table)["seats"]] == [2]
    expect(page.locator(".toast")).to_be_empty()
