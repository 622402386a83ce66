"""What a guest sees of the queue, the host and the Base Dealer's boxes."""

from playwright.sync_api import expect

from tests.rig.browser import PHONE, serious_faults
from tests.rig.salon import (
    BANKER_NATURAL,
    PLAYER_NATURAL,
    SEATS,
    STILL,
    button,
    expect_phase,
    own_stack,
)


def test_a_watcher_queues_and_gets_the_next_free_seat(salon):
    table = salon()
    guests = [table.guest(f"Guest {seat}", seat) for seat in SEATS]
    page = table.page(size=PHONE)
    page.locator("#name").fill("Mei")
    page.get_by_role("dialog").get_by_role("button", name="Queue for a seat").tap()
    expect(page.locator(".my-line p")).to_have_text("You are number 1 in the queue.")
    expect(button(page, "sit")).to_have_text("Leave the queue")
    guests[2].do("leave")
    expect(page.locator(".seat[data-mine]")).to_have_attribute("data-seat", "3")
    expect(button(page, "ready")).to_be_enabled()


def test_a_lost_seat_is_asked_for_and_given_back_with_one_tap(salon, visit):
    table = salon()
    lost = table.guest("Marguerite", 7)
    table.bet(lost, banker=25)
    lost.close()
    page = table.page(size=PHONE)
    expect(page.locator(".seat[data-absent]")).to_have_count(1)
    page.locator("#name").fill("Marguerite")
    page.keyboard.press("Enter")
    page.locator(".choices button", has_text="in seat 7").tap()
    expect(page.locator(".asked")).to_contain_text("The host has been asked.")
    assert serious_faults(page) == []
    claim = visit.as_host().locator(".claim", has_text="Marguerite")
    claim.get_by_role("button", name="Approve").click()
    expect(page.locator(".toast")).to_have_text("Welcome back.")
    expect(page.locator(".seat[data-mine]")).to_have_attribute("data-seat", "7")
    expect(page.locator(".spot.banker .own")).to_have_text("25")
    expect(own_stack(page)).to_have_text("975")


def test_an_announcement_reaches_every_screen_as_text_and_a_tap_puts_it_away(salon):
    table = salon()
    page, screen = table.page(table.guest("Mei", 1), PHONE), table.screen()
    table.floor("announce", "<b>Supper</b> at ten")
    for shown in (page, screen):
        expect(shown.locator(".announcement:visible bdi")).to_have_text("<b>Supper</b> at ten")
    assert serious_faults(page) == []
    page.locator(".announcement").tap()
    expect(page.locator(".announcement")).to_be_hidden()
    table.floor("announce", "Supper now")
    expect(page.locator(".announcement:visible bdi")).to_have_text("Supper now")


def test_a_toast_keeps_clear_of_an_announcement(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE)
    page.get_by_role("button", name="Menu").click()  # With a sheet open, it is toasted too.
    table.floor("announce", "Supper is served in the next room. " * 4)
    page.wait_for_function(
        """() => {
            const [banner, toast] = [".announcement", ".toast"].map(
                (part) => document.querySelector(part).getBoundingClientRect());
            return banner.height && toast.height && toast.top >= banner.bottom;
        }"""
    )


def test_commission_is_marked_in_the_seats_box_and_collected_with_the_shoe(salon):
    table = salon(BANKER_NATURAL * 3, commission_boxes=True, pace=STILL)
    mei = table.guest("Mei", 3)
    page = table.page(mei)
    table.bet(mei, banker=100)
    table.ready(mei)
    table.until("paying")
    expect(page.locator(".my-line p")).to_have_text(
        "100 on Banker wins 100, and 5 goes in your box."
    )
    expect(page.locator('[data-owed="3"] b')).to_have_text("5")
    figures = page.locator(".bar :is([data-fact=stack], [data-fact=net])")
    expect(figures).to_have_text(["1,095", "+95"])
    table.until("betting")
    table.floor("new_shoe")
    expect(page.locator(".toast")).to_have_text("The Base Dealer collects your commission of 5.")
    expect(page.locator(".commission b")).to_have_count(0)
    expect(figures).to_have_text(["1,095", "+95"])


def test_whoever_takes_a_seat_during_paying_is_not_shown_the_last_guests_winnings(salon):
    table = salon(PLAYER_NATURAL * 2, pace=STILL)
    mei = table.guest("Mei", 1)
    table.bet(mei, player=100)
    table.ready(mei)
    table.until("paying")
    page = table.page(table.guest("Bo"))
    expect(page.locator(".takings .in-full")).to_have_text("+100")
    mei.do("leave")
    page.locator('.seat[data-free][data-seat="1"]').click()
    expect(page.locator(".my-line p")).to_have_text("You have no bet on this hand.")
    expect_phase(page, "paying")
    expect(page.locator(".takings > *, .takings:visible, .spot .chip, .plaque")).to_have_count(0)
    table.until("betting")
    expect_phase(page, "betting")
    expect(button(page, "repeat")).to_be_disabled()


def test_a_countdown_reads_as_seconds_and_when_it_runs_out_the_hand_is_played(salon):
    table = salon(PLAYER_NATURAL * 2, betting_seconds=5)
    page = table.page(table.guest("Mei", 1), PHONE)
    page.locator(".spot.player").tap()
    page.wait_for_function(
        """() => {
            const ring = document.querySelector(".ring"), unit = getComputedStyle(ring, "::after");
            return ring.checkVisibility() && /^[0-5]"s"$/.test(ring.textContent + unit.content);
        }"""
    )
    expect(own_stack(page)).to_have_text("1,005")
    expect(page.locator(".bar [data-fact=hand]")).to_have_text("hand 2 · shoe 1")
    expect(page.locator(".ring:visible")).to_have_count(0)


def test_the_second_half_of_a_double_tap_on_add_company_does_not_pass_the_shoe(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE, moving=True)
    page.locator("[data-do=offer-company]").tap()
    offer = page.locator(".middle [data-do=pass]")
    expect(offer).to_be_visible()
    takes_taps = """(button, milliseconds) => {
        button.hidden = true;
        button.getBoundingClientRect();
        button.hidden = false;
        button.getAnimations().forEach((motion) => (motion.currentTime = milliseconds));
        return getComputedStyle(button).pointerEvents !== "none";
    }"""
    assert [offer.evaluate(takes_taps, after) for after in (450, 1000)] == [False, True]
