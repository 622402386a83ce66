import re

import pytest
from playwright.sync_api import expect

from tests.rig.browser import PHONE, SIZES, serious_faults

SPILLS = """() => [...document.querySelectorAll(".baize")].flatMap((baize) => {
    const room = baize.getBoundingClientRect();
    return [...baize.querySelectorAll(".card, .chip, p, figcaption")].filter((part) => {
        const box = part.getBoundingClientRect();
        return box.left < room.left || box.right > room.right || box.bottom > room.bottom;
    }).map((part) => part.outerHTML.slice(0, 120));
})"""


def read(visit, size=PHONE):
    page = visit("/rules/", size)
    expect(page.locator("[data-show]")).to_have_count(0)
    return page


def words(locator):
    return [" ".join(text.split()) for text in locator.all_text_contents()]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_picture_fits_the_screen(visit, size):
    page = read(visit, size)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    assert page.evaluate(SPILLS) == []


def test_the_rules_have_no_serious_fault_and_every_link_leads_somewhere(visit):
    page = read(visit)
    assert serious_faults(page) == []
    for link in page.locator(".contents a").all():
        expect(page.locator(link.get_attribute("href"))).to_have_count(1)
    page.get_by_role("link", name="Try the dealer's drill").click()
    expect(page.locator("#felt .card")).to_have_count(4)


def test_the_example_hand_is_shown_card_by_card_and_lit_on_the_chart(visit):
    page = read(visit)
    shown = [
        ("".join(card.get_attribute("data-card")[0] for card in side.locator(".card").all()), total)
        for side in page.locator(".steps .side").all()
        for total in words(side.locator("b"))
    ]
    assert shown[0::2] == [("4J", "4"), ("4J2", "6"), ("4J2", "6"), ("4J2", "6")]
    assert shown[1::2] == [("3T", "3"), ("3T", "3"), ("3T5", "8"), ("3T5", "8")]
    lit = [cell.get_attribute("data-cell") for cell in page.locator(".lit[data-cell]").all()]
    assert lit == ["player-4", "banker-3-2"]
    assert not re.search(r"\bzero\b", page.inner_text("main"), re.IGNORECASE)


def test_the_pay_and_the_odds_are_the_games_own(visit):
    page = read(visit)
    assert words(page.locator(".pays")) == [
        "1 to 1 10 wins 10",
        "1 to 1, less 5% 10 wins 9.50",
        "9 for 1 10 wins 80",
        *["12 for 1 10 wins 110"] * 2,
    ]
    expect(page.locator(".for-to .chip")).to_have_count(9)
    assert words(page.locator(".sum .chip")) == ["100", "5", "95"]
    assert words(page.locator(".odds tbody tr")) == [
        "Player 44.62% 1.24%",
        "Banker 45.86% 1.06%",
        "Tie 9.52% 14.36%",
        "Player pair 7.47% 10.36%",
        "Banker pair 7.47% 10.36%",
    ]


def test_every_other_game_and_side_bet_has_its_pay_lines_and_odds(visit):
    tables = words(read(visit).locator(".pay-tables li"))
    assert len(tables) == 2 + 9
    assert tables[:3] == [
        "No commission · Banker Banker wins 1 to 1 Banker wins with 6 0.5 to 1 Tie hand Push "
        "Chance to win 45.86% · House edge 1.46%",
        "EZ · Banker Banker wins 1 to 1 Tie hand Push Banker wins with a three-card 7 Push "
        "Chance to win 43.61% · House edge 1.02%",
        "Dragon 7 Banker wins with a three-card 7 40 to 1 Chance to win 2.25% · House edge 7.61%",
    ]
    assert "The hand uses five or six cards 0.54 to 1" in tables[-2]


def test_chinese_is_never_slanted(visit):
    page = visit("/rules/", locale="zh-CN")
    for italic in (".words strong", ".baize .call", ".onward p"):
        expect(page.locator(italic).first).to_have_css("font-synthesis-style", "none")


def test_the_seats_rise_counter_clockwise_without_a_four(visit):
    seats = read(visit).locator(".the-seats .seat")
    assert words(seats) == ["1", "2", "3", "5", "6", "7", "8", "9", "10", "11"]
    boxes = [seat.bounding_box() for seat in seats.all()]
    xs, ys = [box["x"] for box in boxes], [box["y"] for box in boxes]
    assert ys[0] < ys[1] < ys[2] < min(ys[3:7])
    assert max(xs[:3]) < xs[3] < xs[4] < xs[5] < xs[6] < min(xs[7:])
    assert min(ys[3:7]) > ys[7] > ys[8] > ys[9]


def test_no_mark_falls_off_its_road(visit):
    for road in read(visit).locator(".road svg").all():
        columns = int(road.get_attribute("viewBox").split()[2])
        places = road.locator(".mark").evaluate_all(
            "marks => marks.map((mark) => mark.transform.baseVal[0].matrix.e)"
        )
        assert columns / 2 < max(places) < columns


def test_the_bend_shows_the_pips_before_the_index(visit):
    page = read(visit)
    index = page.locator(".squeeze [data-edge=right] .index").first
    expect(index).to_have_css("opacity", "0")
    page.get_by_label("Try the bend").press("End")
    expect(index).to_have_css("opacity", "1")
