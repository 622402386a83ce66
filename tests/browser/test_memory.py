"""The roads, the explanations and My hands."""

from playwright.sync_api import expect

from tests.rig.browser import PHONE
from tests.rig.salon import (
    BANKER_NATURAL,
    BOTH_DRAW,
    PLAYER_NATURAL,
    STILL,
    TIE_WITH_PAIRS,
    button,
    cards_in,
    picture,
    pin_the_roads,
    unfold,
)

HANDS = {"P": PLAYER_NATURAL, "B": BANKER_NATURAL, "T": TIE_WITH_PAIRS}


def lit(page):
    return page.locator("#why-sheet .lit").evaluate_all("all => all.map((td) => td.dataset.cell)")


def has_called(name, side):
    return lambda truth: {"call": name, "side": side}.items() <= truth["calls"][-1].items()


def test_why_that_card_follows_the_hand_and_never_runs_ahead_of_it(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL, squeeze="off")
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE)
    table.ready(mei)
    table.until(has_called("shows", "banker"))
    expect(page.locator(".said")).to_have_text("Banker shows 3.")
    expect(button(page, "why")).to_have_count(0)

    table.step()
    button(page, "why").tap()
    reasons = page.locator(".reasons li")
    players = "Player has 4 and draws: on 5 or less it always does."
    expect(reasons).to_have_text([players])
    assert cards_in(page.locator("#why-sheet")) == {"player": ["4S", "JD"], "banker": ["3H", "TC"]}
    table.until(has_called("now_has", "player"))
    expect(page.locator("#why-sheet .shown.player b")).to_have_text("Player 6")
    assert lit(page) == ["player-4"]

    table.step()
    bankers = (
        "Player's third card counts 2, so Banker draws with 3: "
        "on 3 it draws against anything but an 8."
    )
    expect(reasons).to_have_text([players, bankers])
    assert lit(page) == ["player-4", "banker-3-2"]
    expect(page.locator("#why-sheet .chart")).to_be_hidden()
    unfold(page)
    expect(page.locator("#why-sheet .lit:visible")).to_have_count(2)
    table.until("paying")
    expect(reasons).to_have_text([players, bankers, "Banker wins, 8 over 6."])


def test_roads_built_hand_by_hand_equal_a_fresh_pages_and_a_bead_opens_its_hand(salon):
    winners = "TTBBBBBBBBTPPPPPPPPTTBPBPBBPPBBBTPBPPPPPPPB"
    table = salon("".join(HANDS[winner] for winner in winners) + BOTH_DRAW * 3)
    mei = table.guest("Mei", 1)
    page = table.page(mei)
    pin_the_roads(page)
    for _ in winners:
        table.bet(mei, banker=15, tie=1)
        table.ready(mei)
    expect(page.locator(".board .bead")).to_have_text(list(winners))
    roads = table.truth["roads"]
    for road in ("big", "big_eye", "small", "cockroach"):
        expect(page.locator(f".board [data-road={road}] .mark")).to_have_count(len(roads[road]))
    expect(page.locator(".board [data-road=big] .mark").last).to_be_in_viewport(ratio=1)
    expect(page.locator(".board .count.tie")).to_have_text("TTie6")
    fresh = page.context.new_page()
    fresh.goto(table.path)
    expect(fresh.locator("body[data-online]")).to_be_attached()
    assert picture(page) == picture(fresh)
    fresh.close()

    page.locator(".board .bead").last.focus()
    page.keyboard.press("ArrowUp")
    table.ready(mei)
    expect(page.locator(".board .bead")).to_have_count(len(winners) + 1)
    page.keyboard.press("Enter")
    expect(page.locator("#why-sheet[open] h2")).to_have_text(f"Hand {len(winners) - 1}")


def test_a_phones_big_road_opens_to_all_five_and_their_beads_and_they_stay_if_pinned(salon):
    table = salon(BOTH_DRAW + (PLAYER_NATURAL + BANKER_NATURAL) * 3)
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE)
    roads = page.locator(".board .road:visible")
    expect(page.locator(".board")).to_be_hidden()
    table.ready(mei)
    table.ready(mei)
    expect(roads.locator(".mark")).to_have_count(2)
    expect(roads).to_have_attribute("data-road", "big")
    page.get_by_role("button", name="Open all five roads").tap()
    expect(page.locator("#roads-sheet .road:visible")).to_have_count(5)
    page.locator("#roads-sheet").get_by_label("Hand 1: Banker wins, 8 over 6.").tap()
    sheet = page.locator("#why-sheet")
    assert cards_in(sheet) == {"player": ["4S", "JD", "2H"], "banker": ["3H", "TC", "5D"]}
    sheet.get_by_label("Close").tap()
    page.locator("#roads-sheet .bead").last.tap()
    expect(sheet.locator("li").first).to_have_text("Player has a natural 9, so nobody draws.")
    assert lit(page) == []

    sheet.get_by_label("Close").tap()
    button(page, "pinned").tap()
    for _ in range(3):
        table.ready(mei)
    page.reload()
    expect(roads).to_have_count(5)
    # A bead is too small to tap by itself.
    page.locator(".board .bead").first.tap(force=True)
    button(page, "pinned").tap()
    expect(roads).to_have_count(1)


def test_my_hands_lists_cards_bets_commission_and_the_running_result(salon):
    table = salon(BOTH_DRAW + PLAYER_NATURAL * 3)
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE)
    page.locator(".seat[data-mine]").tap()
    sheet = page.locator("#hands-sheet")
    expect(sheet).to_contain_text("The hands that you bet on will be listed here.")
    for bets in ({"banker": 25}, {}, {"banker": 10}):
        table.bet(mei, **bets)
        table.ready(mei)
    expect(sheet.locator("li .wager .unseen, li button > span")).to_have_text(
        [
            *("10 on Banker loses.", "Running +13.75", "Expected −0.37"),
            *("25 on Banker wins 23.75 after 1.25 commission.", "Running +23.75", "Expected −0.26"),
        ]
    )
    expect(sheet.locator("dd")).to_have_text(["1,013.75", "+13.75", "0 min"])
    assert cards_in(sheet.locator("li").first) == {"player": ["9S", "KD"], "banker": ["2H", "3C"]}
    sheet.locator("li button").last.tap()
    expect(page.locator("#why-sheet[open] h2")).to_have_text("Hand 1")
