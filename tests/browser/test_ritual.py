from playwright.sync_api import expect

from tests.rig.browser import PHONE
from tests.rig.salon import BOTH_DRAW, PLAYER_NATURAL, STILL, button, expect_phase

# Where each travelling pile starts and ends, as the nearest of the places named, and when it ends.
JOURNEYS = """(places) => [...document.querySelectorAll(".travelling .pile")].map((pile) => {
    const [motion] = pile.getAnimations();
    const middle = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const placeAt = (time) => {
        motion.currentTime = time;
        const [x, y] = middle(pile);
        return places.find((place) => {
            const [px, py] = middle(document.querySelector(place));
            return Math.hypot(x - px, y - py) < 3;
        }) ?? "the felt";
    };
    motion.pause();
    const ends = motion.effect.getComputedTiming().endTime;
    return [ends, pile.dataset.bet, placeAt(0), placeAt(ends - 1)];
}).sort((a, b) => a[0] - b[0]).map((journey) => journey.slice(1))"""


def test_the_holder_passes_the_shoe_and_the_next_deals_by_tapping_it(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    mei, bo = table.guest("Mei", 1), table.guest("Bo", 7)
    phone, desk = table.page(mei, PHONE), table.page(bo)
    expect(button(desk, "pass")).to_have_count(0)
    button(phone, "pass").tap()
    for page in (phone, desk):
        expect(page.locator(".said")).to_have_text("Place your bets. The shoe passes to seat 7.")
        expect(page.locator(".shoe")).to_have_attribute("data-seat", "7")
    table.ready(mei, bo)
    expect(phone.locator(".aside")).to_have_text("\u2068Bo\u2069 deals.")
    expect(button(phone, "draw")).to_have_count(0)
    expect(desk.locator(".aside")).to_have_text("You have the shoe. Tap it to deal.")
    desk.locator(".shoe").click()
    for page in (phone, desk):
        expect(page.locator(".slot .card[aria-label='face down']")).to_have_count(4)


def test_the_base_dealers_sweep_the_losers_and_then_pay_seat_by_seat(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    mei, bo, jo = table.guest("Mei", 1), table.guest("Bo", 3), table.guest("Jo", 9)
    table.bet(mei, banker=100)
    table.bet(bo, banker=20)
    table.bet(jo, player=5)
    page = table.page(mei, moving=True)
    table.ready(mei, bo, jo)
    table.until("paying")
    expect(page.locator(".said")).to_have_text("Banker wins, 8 over 6.")
    expect(page.locator(".my-line p")).to_have_text("100 on Banker wins 95 after 5 commission.")
    expect(page.locator(".takings .in-full")).to_have_text(["+95", "+19", "−5"])
    expect(page.locator(".side.banker .note")).to_have_text("Wins")
    places = low, high, one, three = (
        ".crew .low",
        ".crew .high",
        *(f'.seat[data-seat="{seat}"]' for seat in (1, 3)),
    )
    assert page.evaluate(JOURNEYS, places) == [
        ["player", "the felt", high],
        ["banker", low, one],
        ["banker", "the felt", one],
        ["banker", low, three],
        ["banker", "the felt", three],
    ]
    table.until("betting")
    expect(page.locator(".pile")).to_have_count(0)


def test_a_new_shoe_is_shown_shuffled_cut_and_burned(salon):
    table = salon(PLAYER_NATURAL, pace=STILL)
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE)
    expect(page.locator(".rehearsal")).to_be_visible()
    table.ready(mei)
    button(page, "draw").tap()
    table.watcher.next("dealt")
    table.until("shuffling")
    expect(page.locator(".said")).to_have_text("New shoe. The cards are shuffled.")
    expect(page.locator(".ceremony .pack .card").first).to_be_visible()
    expect(page.locator(".board .mark")).to_have_count(0)
    table.step()
    expect(page.get_by_label("Where to cut the shoe")).to_be_visible()
    table.step()
    expect(page.locator(".ceremony .cutter")).to_be_visible()
    burn = table.step()["supply"]["burn"]
    expect(page.locator(".ceremony > .card")).to_have_attribute("data-card", burn["card"])
    expect(page.locator(".burned .card:not([data-card])")).to_have_count(burn["count"])
    table.step()
    expect_phase(page, "betting")
    expect(page.locator(".bar [data-fact=hand]")).to_have_text("hand 2 · shoe 2")


def test_house_guests_come_at_one_tap_are_labelled_play_and_give_way(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE, moving=True)
    button(page, "offer-company").tap()
    expect(page.locator(".seat[data-house] .status")).to_have_text(["House"] * 4)
    newcomer = table.page(table.guest("Bo"))
    newcomer.locator('.seat[data-house][data-seat="3"]').click()
    expect(newcomer.locator(".seat[data-mine]")).to_have_attribute("data-seat", "3")
    button(page, "pass").tap()
    button(newcomer, "pass").click()
    table.watcher.next("shoe", seat=5)
    table.ready(mei)
    button(newcomer, "ready").click()
    table.watcher.next("closed")
    table.until_squeeze("banker")
    expect(page.locator(".stakes .summary")).to_have_count(4)
    expect(page.locator(".side.banker .card[data-edge]")).to_have_count(1)
    expect(page.locator(".held")).to_be_hidden()
    table.until("betting")
    page.get_by_role("button", name="Menu").tap()
    button(page, "no-company").tap()
    expect(page.locator(".seat[data-house]")).to_have_count(0)
    table.change(company_allowed=False)
    expect(page.locator('[data-do="company"]')).to_have_attribute("hidden", "")
