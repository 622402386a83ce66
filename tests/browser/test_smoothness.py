"""The page's work at a result, counted. `make bench ARGS=browser` times it."""

from playwright.sync_api import expect

from tests.rig.browser import PHONE
from tests.rig.salon import (
    BANKER_NATURAL,
    PLAYER_NATURAL,
    SEATS,
    STILL,
    TIE_WITH_PAIRS,
    pin_the_roads,
    with_a_stopped_clock_at_pace_1,
)

# Measuring anything that the same task has changed makes the browser lay out the page at once.
COUNT_LAYOUTS = """() => {
    Object.assign(window, { measures: 0, layouts: 0, paid: 0 });
    const count = (records) => {
        const added = records.flatMap(({ addedNodes }) => [...addedNodes]);
        paid += added.filter((node) => node.matches?.(".winnings")).length;
        return records.length;
    };
    const changes = new MutationObserver(count);
    changes.observe(document.querySelector("main"), { childList: true, subtree: true });
    const measure = Element.prototype.getBoundingClientRect;
    Element.prototype.getBoundingClientRect = function () {
        measures += 1;
        if (count(changes.takeRecords())) layouts += 1;
        return measure.call(this);
    };
}"""
MARKS = ".board :is(.mark, .bead)"


def test_ten_guests_are_paid_without_a_layout_forced_by_their_chips(salon):
    table = salon(BANKER_NATURAL * 2, pace=STILL, squeeze="off")
    guests = [table.guest(f"Guest {seat}", seat) for seat in SEATS]
    for guest in guests:
        table.bet(guest, banker=20, tie=5)
    table.ready(*guests)
    table.until(lambda truth: len(truth["cards"]["banker"]) == 2)
    page = table.page(guests[0], PHONE, moving=True, before=with_a_stopped_clock_at_pace_1)
    page.evaluate(COUNT_LAYOUTS)
    table.until("paying")
    expect(page.locator("[data-serving]")).to_have_count(10)
    assert page.evaluate("measures") == 0
    page.clock.run_for(5000)
    expect(page.locator("[data-serving]")).to_have_count(0)
    assert page.evaluate("[paid, measures > 0, layouts]") == [10, True, 0]


def test_a_result_adds_to_the_roads_without_drawing_the_old_marks_again(salon):
    table = salon((BANKER_NATURAL + PLAYER_NATURAL) * 3 + TIE_WITH_PAIRS + PLAYER_NATURAL)
    mei = table.guest("Mei", 1)
    for _ in range(6):
        table.ready(mei)
    page = table.page(mei)
    pin_the_roads(page)
    expect(page.locator(".board .bead")).to_have_count(6)
    page.locator(MARKS).evaluate_all("marks => marks.forEach((mark) => (mark.old = true))")
    table.ready(mei)
    expect(page.locator(".board .bead")).to_have_count(7)
    made = page.locator(MARKS).evaluate_all(
        "marks => marks.filter((mark) => !mark.old).map((m) => m.closest('.road').dataset.road)"
    )
    # A tie adds its bead, and a slash to the big road's last mark.
    assert made == ["bead", "big"]
