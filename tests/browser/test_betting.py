import re

from playwright.sync_api import expect

from tests.rig.browser import PHONE
from tests.rig.salon import (
    BANKER_NATURAL,
    PLAYER_NATURAL,
    STILL,
    button,
    expect_phase,
    isolated,
    own_stack,
)


def stake(page, bet, chip=None, times=1):
    if chip:
        page.get_by_label(f"Chip of {chip}", exact=True).check()
    page.locator(f".spot.{bet}").click(click_count=times)


def expect_placed(page, table, seat=1, **bets):
    """These chips, and no others, lie solid on the page's spots and on the table itself."""
    for bet in ("player", "banker", "tie"):
        expect(page.locator(f".spot.{bet} .own")).to_have_text(str(bets.get(bet, "")))
    expect(page.locator(".spot[data-unconfirmed]")).to_have_count(0)
    assert table.bets_at(seat) == bets


def test_the_rack_follows_the_limits_with_a_legal_chip_chosen(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE)
    expect(page.locator(".rack .chip")).to_have_text(["1", "5", "25", "100", "500"])
    expect(page.locator(".rack :checked + .chip")).to_have_text("5")
    table.change(minimum=200, maximum=10_000)
    expect(page.locator(".rack .chip")).to_have_text(["100", "200", "500", "1K", "5K"])
    stake(page, "banker")
    expect_placed(page, table, banker=200)


def test_a_guest_sees_what_a_bet_pays_what_the_table_has_on_it_and_who_is_waited_for(salon):
    table = salon()
    bo = table.guest("Bo", 2)
    table.bet(bo, tie=20)
    page = table.page(table.guest("Mei", 1), PHONE)
    stake(page, "tie")
    expect(page.locator(".spot.tie")).to_have_accessible_name("Tie, 9 for 1, 10 wins 80. Yours: 5.")
    expect(page.locator(".spot.tie .pays")).to_have_text("9 for 1")
    expect(page.locator(".spot.banker .pays")).to_have_text("1 to 1 less 5%")
    expect(page.locator(".ring")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))
    aside = page.locator(".aside")
    expect(aside).to_have_text(f"Waiting for {isolated('Mei')} and {isolated('Bo')}.")
    table.guest("Bartholomew Cholmondeley", 3)
    expect(aside).to_have_text("Waiting for 3 guests.")
    expect(page.locator(".seat[data-awaited]")).to_have_count(3)

    page.get_by_role("button", name="Odds").tap()
    expect(page.locator("#odds-sheet p:has([data-staked=banker])")).to_have_text("10 wins 9.50")
    tie = page.locator("#odds-sheet p:has([data-staked=tie])")
    expect(tie).to_have_text("10 wins 80" + "25 on the table")
    table.bet(bo, tie=30)
    expect(tie).to_have_text("10 wins 80" + "35 on the table")


def test_a_desk_piles_my_chips_on_my_spots_until_bets_close_and_then_on_the_table(salon):
    table = salon(pace=STILL)
    mei = table.guest("Mei", 1)
    table.bet(mei, banker=25)
    page = table.page(mei)
    on_spot, on_table = (page.locator(f"{place} .edge") for place in (".spots", ".stakes"))
    expect(on_spot).to_be_visible()
    expect(on_table).to_be_hidden()
    table.ready(mei)
    expect(on_table).to_be_visible()
    expect(on_spot).to_be_hidden()


def test_a_watcher_at_a_desk_can_look_at_the_side_bets(salon):
    page = salon(side_bets=["big"]).page()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Side bets").click()
    expect(page.locator(".spot:visible .name")).to_have_text(["Big"])
    page.get_by_role("button", name="Main bets").press("Enter")
    expect(page.locator(".spot:visible")).to_have_count(5)


def test_small_chips_wait_on_the_spot_until_they_make_the_minimum(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE)
    stake(page, "player", chip=1, times=3)
    expect(page.locator(".spot.player[data-unconfirmed] .all")).to_have_text("Add 2 more")
    button(page, "ready").tap()
    expect(page.locator(".toast")).to_have_text("The smallest Player bet here is 5.")
    assert table.truth["closes_at"] is None
    stake(page, "player", times=2)
    expect_placed(page, table, player=5)


def test_undo_clear_double_and_repeat(salon):
    table = salon(PLAYER_NATURAL + BANKER_NATURAL)
    page = table.page(table.guest("Mei", 1))
    for name in ("undo", "clear", "repeat", "double"):
        expect(button(page, name)).to_be_disabled()
    stake(page, "player", chip=25)
    page.locator(".box.mine .cell.tie").click()
    expect_placed(page, table, player=25, tie=25)
    for name, bets in [
        ("double", {"player": 50, "tie": 50}),
        ("clear", {}),
        ("undo", {"player": 50, "tie": 50}),
        ("undo", {"player": 25, "tie": 25}),
    ]:
        button(page, name).click()
        expect(page.locator('[data-stakes="1"] .pile')).to_have_text([*map(str, bets.values())])
        expect_placed(page, table, **bets)
    button(page, "ready").click()
    expect(page.locator(".board .mark")).to_have_count(1)
    expect(button(page, "undo")).to_be_disabled()
    page.reload()
    button(page, "repeat").click()
    expect_placed(page, table, player=25, tie=25)


def test_repeat_knows_a_hand_whose_result_the_page_missed(salon):
    table = salon(PLAYER_NATURAL + BANKER_NATURAL, pace=STILL)
    mei = table.guest("Mei", 1)
    table.bet(mei, banker=40)
    table.ready(mei)
    table.until("paying")
    page = table.page(mei)
    table.until("betting")
    expect(button(page, "repeat")).to_be_enabled()
    button(page, "repeat").click()
    expect_placed(page, table, banker=40)


def test_a_chip_that_may_not_stay_comes_back_with_the_reason(salon):
    table = salon(stack=550)
    page = table.page(table.guest("Mei", 1), PHONE, moving=True)
    stake(page, "player", chip=500)
    for bet, reason in [
        ("player", "The largest Player bet here is 500."),
        ("banker", "Back Player or Banker, not both. Clear one first."),
        ("tie", "You have only 550 chips to bet."),
    ]:
        stake(page, bet, chip=100)
        expect(page.locator(".toast")).to_have_text(reason)
    expect_placed(page, table, player=500, tie=50)


def test_a_chip_that_the_table_refuses_comes_back_with_the_tables_reason(salon, line):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE, at=line)
    line.stall()
    stake(page, "banker", chip=500)
    expect(page.locator(".spot.banker[data-unconfirmed] .own")).to_have_text("500")
    table.change(maximum=100)
    line.mend()
    expect(page.locator(".toast")).to_have_text("The largest Banker bet here is 100.")
    expect_placed(page, table)
    expect(own_stack(page)).to_have_text("1,000")


def test_fast_taps_on_a_slow_line_all_count_and_never_run_backwards(salon, line):
    table = salon(BANKER_NATURAL * 2, pace=STILL)
    page = table.page(table.guest("Mei", 1), PHONE, at=line, moving=True)
    spot = page.locator(".spot.banker")
    spot.locator(".own").evaluate(
        """(own) => {
            window.shown = [];
            const note = () => shown.push(Number(own.textContent));
            new MutationObserver(note).observe(own, { childList: true });
        }"""
    )
    box = spot.bounding_box()
    line.stall()
    for tap in range(12):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        if tap == 7:
            expect(spot.locator(".own")).to_have_text("40")
            assert table.bets_at(1) == {}
            line.mend()
    button(page, "ready").tap()
    expect_phase(page, "dealing")
    assert table.bets_at(1) == {"banker": 60}
    assert page.evaluate("shown") == list(range(5, 65, 5))
    assert page.evaluate("visualViewport.scale") == 1
