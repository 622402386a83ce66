from playwright.sync_api import expect

from tests.rig.browser import PHONE
from tests.rig.salon import (
    BOTH_DRAW,
    PLAYER_NATURAL,
    SEATS,
    STILL,
    button,
    expect_phase,
    from_menu,
    isolated,
    with_a_stopped_clock_at_pace_1,
)

# Notes each pile that is moved: its seat and bet, and the places where it starts and ends.
NOTE_JOURNEYS = """() => {
    window.journeys = [];
    const foot = (element) => {
        const { x, bottom, width } = element.getBoundingClientRect();
        return [x + width / 2, bottom];
    };
    const placeOf = (pile) => {
        const [x, y] = foot(pile);
        const near = [...document.querySelectorAll(".crew figure, .medal")].find((place) => {
            const [px, py] = foot(place);
            return Math.hypot(x - px, y - py) < 60;
        });
        return near ? near.closest(".seat")?.dataset.seat ?? near.classList[0] : "felt";
    };
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...how) {
        const motion = animate.apply(this, how), stake = this.closest(".stake");
        if (!stake) return motion;
        const [from, to] = [0, motion.effect.getComputedTiming().endTime - 1].map((time) => {
            motion.currentTime = time;
            return placeOf(this);
        });
        motion.currentTime = 0;
        const seat = stake.closest("[data-stakes]").dataset.stakes;
        journeys.push(`${seat} ${stake.dataset.bet}: ${from} to ${to}`);
        return motion;
    };
}"""
# Each seat's place on a phone, and the colours of its portrait and of its chips.
SEEN = """(seats) => seats.map((seat) => {
    const { x, y } = seat.querySelector(".medal").getBoundingClientRect();
    const colour = (element, name) => getComputedStyle(element).getPropertyValue(name);
    const chip = document.querySelector(`[data-stakes="${seat.dataset.seat}"] .chip`);
    const own = colour(seat.querySelector(".portrait"), "--tint");
    return { place: [x, y], own, chips: colour(chip, "--spots") };
})"""


def test_a_phone_is_seen_from_its_guests_seat_and_chips_carry_their_guests_colour(salon):
    table = salon()
    guests = [table.guest(f"Guest {seat}", seat) for seat in SEATS]
    for guest in guests:
        table.bet(guest, banker=25)

    def seen_by(index):
        page = table.page(guests[index], PHONE)
        seats = page.locator(".seat").evaluate_all(SEEN)
        return page, seats[index:] + seats[:index]

    (_, first), (page, eighth) = seen_by(0), seen_by(7)
    places = [seat["place"] for seat in eighth]
    assert places == [seat["place"] for seat in first]
    assert places[0][1] == max(y for _, y in places)
    assert [x > PHONE[0] / 2 for x, _ in places[1:]] == [True] * 5 + [False] * 4

    colours = [seat["own"] for seat in eighth]
    assert [seat["chips"] for seat in eighth] == colours
    assert len(set(colours)) > 3
    for chip in (".rack .chip", ".spot.banker .chip"):
        expect(page.locator(chip).first).to_have_css("--spots", colours[0])


def test_the_holder_passes_the_shoe_and_the_next_deals_by_tapping_it(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    mei, bo = table.guest("Mei", 1), table.guest("Bo", 7)
    phone, desk = table.page(mei, PHONE), table.page(bo)
    expect(button(desk, "pass")).to_have_count(0)
    button(phone, "pass").tap()
    for page in (phone, desk):
        expect(page.locator(".said")).to_have_text(
            f"Place your bets. The shoe passes to {isolated('Bo')}."
        )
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
    page = table.page(mei, moving=True, before=with_a_stopped_clock_at_pace_1)
    page.evaluate(NOTE_JOURNEYS)
    table.ready(mei, bo, jo)
    table.until("paying")
    expect(page.locator(".said")).to_have_text("Banker wins, 8 over 6.")
    expect(page.locator(".my-line p")).to_have_text("100 on Banker wins 95 after 5 commission.")
    expect(page.locator(".takings:visible")).to_have_count(0)
    expect(page.locator(".side.banker .note")).to_have_text("Wins")
    page.clock.run_for(4000)
    assert page.evaluate("journeys") == [
        "9 player: felt to high",
        "1 banker: low to felt",
        "3 banker: low to felt",
        "1 banker: felt to 1",
        "3 banker: felt to 3",
    ]
    expect(page.locator(".stake:visible")).to_have_count(0)
    expect(page.locator(".takings:visible .in-full")).to_have_text(["+95", "+19", "−5"])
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
    expect(page.get_by_role("button", name="(House guest)")).to_have_count(4)
    expect(page.locator(".seat .portrait[data-tint=house]:visible")).to_have_count(4)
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
    expect(page.locator("[data-tint=house] .backs:visible")).to_have_count(4)
    expect(page.locator(".side.banker .card[data-edge]")).to_have_count(1)
    expect(page.locator(".held")).to_be_hidden()
    table.until("betting")
    from_menu(page, "Send house guests away")
    expect(page.locator(".seat[data-house]")).to_have_count(0)
    table.change(company_allowed=False)
    expect(page.locator('[data-do="company"]')).to_have_attribute("hidden", "")
