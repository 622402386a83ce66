"""The page's work at a result, counted. `make bench ARGS=browser` times it."""

from playwright.sync_api import expect

from tests.rig.browser import PHONE
from tests.rig.salon import BANKER_NATURAL, PLAYER_NATURAL, SEATS, STILL, TIE_WITH_PAIRS

# Measuring anything after a pile has been added makes the browser lay out the page.
COUNT_LAYOUTS = """() => {
    const changes = new MutationObserver(() => {});
    changes.observe(document.querySelector(".travelling"), { childList: true });
    const measure = Element.prototype.getBoundingClientRect;
    window.layouts = 0;
    Element.prototype.getBoundingClientRect = function () {
        if (changes.takeRecords().length) window.layouts += 1;
        return measure.call(this);
    };
}"""
MARKS = ".board :is(.mark, .bead)"


def test_ten_guests_are_paid_with_one_layout_of_their_chips(salon):
    table = salon(BANKER_NATURAL * 2, pace=STILL, squeeze="off")
    guests = [table.guest(f"Guest {seat}", seat) for seat in SEATS]
    for guest in guests:
        table.bet(guest, banker=20)
    table.ready(*guests)
    page = table.page(guests[0], PHONE, moving=True)
    page.evaluate(COUNT_LAYOUTS)
    table.until("paying")
    expect(page.locator(".travelling .pile")).to_have_count(20)
    assert page.evaluate("window.layouts") == 1


def test_a_result_adds_to_the_roads_without_drawing_the_old_marks_again(salon):
    table = salon((BANKER_NATURAL + PLAYER_NATURAL) * 3 + TIE_WITH_PAIRS + PLAYER_NATURAL)
    mei = table.guest("Mei", 1)
    for _ in range(6):
        table.ready(mei)
    page = table.page(mei)
    expect(page.locator(".board .bead")).to_have_count(6)
    page.locator(MARKS).evaluate_all("marks => marks.forEach((mark) => (mark.old = true))")
    table.ready(mei)
    expect(page.locator(".board .bead")).to_have_count(7)
    made = page.locator(MARKS).evaluate_all(
        "marks => marks.filter((mark) => !mark.old).map((m) => m.closest('.road').dataset.road)"
    )
    # A tie adds its bead, and a slash to the big road's last mark.
    assert made == ["bead", "big"]
