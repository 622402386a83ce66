"""Waiting for a seat, being given one and being kept from one, as a phone shows them."""

import re

import pytest
from playwright.sync_api import expect

from tests.rig.browser import PHONE, serious_faults
from tests.rig.finger import Finger
from tests.rig.salon import BANKER_NATURAL, SEATS, STILL, button
from tests.rig.server import eventually


def fill(table):
    return [table.guest(f"Guest {seat}", seat) for seat in SEATS]


def expect_seated_at(page, table):
    expect(page).to_have_url(re.compile(f"{table.path}$"))
    expect(page.locator(".seat[data-mine]")).to_be_attached()


def test_two_taps_queue_once_and_a_place_that_is_lost_while_away_is_explained(salon):
    table = salon()
    guests = fill(table)
    ana, mei = table.guest("Ana"), table.guest("Mei")
    ana.do("queue", on=True)
    page = table.page(mei, PHONE)
    mei.close()
    line = page.locator(".my-line p")
    expect(line).to_have_text("You are watching, with 1 in the queue.")
    Finger(page).double_tap(button(page, "sit"), between=page.get_by_text("Leave the queue"))
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert [entry["name"] for entry in table.truth["queue"]] == ["Ana", "Mei"]
    expect(line).to_have_text("You are number 2 of 2 in the queue.")

    page.clock.resume()
    page.goto("/rules/")
    eventually(lambda: table.truth["watchers"] == 2)  # Ana, and the test's own socket.
    for guest in guests[:2]:
        guest.do("leave")
    page.goto(table.path)
    expect(page.locator(".toast")).to_have_text(
        "You lost your place in the queue while you were away."
    )


def test_a_guest_seated_during_a_payout_is_told_and_hears_the_result(salon):
    table = salon(BANKER_NATURAL * 2, pace=STILL, squeeze="off")
    guests = fill(table)
    page = table.page(table.guest("Mei"), PHONE, moving=True)
    button(page, "sit").tap()
    expect(button(page, "sit")).to_have_text("Leave the queue")
    table.bet(guests[2], banker=20)
    table.ready(*guests)
    guests[2].do("leave")
    table.until("paying")
    expect(page.locator(".toast")).to_have_text("Your wait is over: you have seat 3.")
    expect(page.locator(".announcer")).to_contain_text("Banker wins")
    expect(page.locator("[data-serving]")).to_have_attribute("data-stakes", "3")
    expect(page.locator(".plaque")).to_have_count(0)


def test_an_idler_is_warned_even_over_a_sheet_and_one_tap_keeps_the_seat(salon, host):
    table = salon(pace=STILL)
    page = table.page(fill(table)[0], PHONE)
    host.age(table.slug, 1)
    page.get_by_role("button", name="Menu").tap()
    table.guest("Ana").do("queue", on=True)
    expect(page.locator(".idle-warning")).to_contain_text("Someone is waiting.")
    expect(page).to_have_title(re.compile("Still there?"))
    assert serious_faults(page) == []
    page.get_by_role("button", name="Keep my seat").tap()
    expect(page.locator(".idle-warning")).to_be_hidden()
    assert table.truth["seats"][0]["stands_at"] is None


def test_a_locked_table_offers_a_seat_only_to_those_who_have_had_one(salon):
    table = salon()
    regular = table.guest("Mei", 1)
    regular.do("leave")
    table.change(locked=True)
    expect(button(table.page(regular, PHONE), "sit")).to_have_text("Take a seat")

    page = table.page(size=PHONE)
    expect(page.locator("#welcome-sheet")).to_contain_text("The table is locked to newcomers.")
    page.get_by_role("button", name="Just watch").tap()
    expect(page.locator(".seat .unseen")).to_have_text([f"Seat {seat} is free." for seat in SEATS])
    expect(page.get_by_text("Sit here")).to_have_count(0)
    expect(button(page, "sit")).to_have_count(0)
    table.change(locked=False)
    expect(page.locator(".seat .who:visible")).to_have_text(["Sit here"] * 10)
    expect(button(page, "sit")).to_have_text("Take a seat")


def test_a_queue_leads_to_a_table_that_is_added_and_its_closing_back_to_the_night(
    salon, host, visit
):
    visit.excuse("410 (Gone)")
    night = host.night()
    first = salon(night=night)
    guests = fill(first)
    page = first.page(first.guest("Mei"), PHONE)
    button(page, "sit").tap()
    expect(button(page, "sit")).to_have_text("Leave the queue")
    added = salon(night=night)
    expect_seated_at(page, added)
    expect(page.locator(".toast")).to_have_text("Your wait is over: you have seat 6.")

    guests[0].do("leave")
    added.change(closed=True)
    page.get_by_role("link", name="Back to the night").tap()
    page.wait_for_url(f"**/nights/{night}/")
    page.get_by_role("button", name="Take a seat").tap()
    expect_seated_at(page, first)


def test_whoever_asks_a_full_night_for_a_seat_is_queued(salon, host, visit):
    night = host.night()
    table = salon(night=night)
    fill(table)
    page = visit(f"/nights/{night}/", PHONE)
    page.locator("#name").fill("Mei")
    page.keyboard.press("Enter")
    expect(page.locator(".my-line p")).to_have_text("You are number 1 in the queue.")
    assert page.url.endswith(table.path)


@pytest.mark.parametrize(("answer", "locked"), [("No, I am new here", False), ("Close", True)])
def test_a_newcomer_with_an_absent_guests_name_is_seated_where_the_night_has_room(
    salon, host, visit, answer, locked
):
    night = host.night()
    full, other = salon(night=night), salon(night=night)
    fill(full)[0].close()
    eventually(lambda: full.truth["seats"][0]["away"])
    full.change(locked=locked)
    page = visit(f"/nights/{night}/", PHONE)
    page.locator("#name").fill("Guest 1")
    page.keyboard.press("Enter")
    page.locator("#claim-sheet").get_by_role("button", name=answer).tap()
    expect_seated_at(page, other)
