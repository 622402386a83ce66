"""The card that a tap on a guest brings up."""

from playwright.sync_api import expect

from tests.rig.browser import PHONE, with_a_stopped_clock
from tests.rig.finger import Finger
from tests.rig.salon import STILL


def test_a_guests_card_follows_their_bets_and_makes_way_for_the_hand(salon):
    table = salon(pace=STILL)
    mei, bo = table.guest("Mei", 1), table.guest("Bo", 2)
    page = table.page(mei, PHONE, before=with_a_stopped_clock)
    finger = Finger(page)
    card, seat = page.locator(".guest-card"), page.locator('.seat[data-seat="2"]')
    finger.double_tap(seat, between=card)
    expect(card).to_be_visible()
    expect(card.locator(".portrait")).to_be_visible()
    expect(card.locator("> *")).to_have_text(["BoSeat 2", "Stack1,000", "No bet on this hand"])
    table.bet(bo, banker=25, tie=5)
    expect(card.locator("p")).to_have_text(["Stack970", "Banker25", "Tie5"])
    finger.tap(card)
    expect(card).to_be_hidden()

    seat.press("Enter")
    expect(card).to_be_visible()
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()

    seat.press("Enter")
    expect(card).to_be_visible()
    table.ready(mei, bo)
    expect(card).to_be_hidden()


def test_a_house_guest_is_called_one_and_their_card_leaves_with_them(salon):
    table = salon()
    mei = table.guest("Mei", 1)
    mei.do("company", on=True)
    page = table.page(mei, PHONE)
    seat = page.locator(".seat[data-house]").first
    expect(seat.get_by_text("House", exact=True)).to_be_visible()
    seat.tap()
    expect(page.locator(".guest-card:visible")).to_contain_text("House guest")
    mei.do("company", on=False)
    expect(page.locator(".guest-card")).to_be_hidden()
