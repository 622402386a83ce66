"""A guest's win, as their phone stages it. tests/js/wins.test.js has its sizes and causes."""

from playwright.sync_api import expect

from tests.rig.browser import HIDE, PHONE
from tests.rig.salon import (
    BANKER_NATURAL,
    STILL,
    expect_phase,
    with_a_stopped_clock_at_pace_1,
)
from tests.rig.senses import with_senses

PLAQUE, STACK = ".plaque:visible", ".seat[data-mine] .stack"
BANKER_NATURAL_PAIR = "2S 4H 3D 4C "
NOTE_THE_STACK = """(stack) => {
    window.figures = [];
    const note = () => figures.push(Number(stack.textContent.replace(",", "")));
    new MutationObserver(note).observe(stack, { childList: true });
}"""


def seated(salon, cards, *, moving):
    """Mei's phone has been touched, so that it may sound and buzz."""
    table = salon(cards, pace=STILL, squeeze="off")
    mei = table.guest("Mei", 1)

    def before(page):
        with_a_stopped_clock_at_pace_1(page)
        with_senses(page)

    page = table.page(mei, PHONE, before=before, moving=moving)
    page.locator(".said").tap(force=True)
    return table, mei, page


def play(table, mei, page, **bets):
    """Up to the result. What she has felt and heard is counted from there."""
    table.until("betting")
    table.bet(mei, **bets)
    table.ready(mei)
    table.until(lambda truth: truth["cards"]["player"])
    expect(page.locator(".hand [data-card]")).to_have_count(1)
    page.evaluate("buzzes = bells = 0")
    table.until("paying")
    expect_phase(page, "paying")


def felt_and_heard(page):
    return page.evaluate("[buzzes, bells]")


def test_a_win_is_staged_once_and_a_hidden_tab_or_a_reload_lands_on_the_truth(salon):
    table, mei, page = seated(salon, BANKER_NATURAL * 4, moving=True)
    plaque, stack = page.locator(PLAQUE), page.locator(STACK)
    play(table, mei, page, banker=100)
    expect(stack).to_have_text("900")
    expect(plaque).to_have_count(0)
    stack.evaluate(NOTE_THE_STACK)
    page.clock.run_for(3000)
    expect(plaque).to_have_text("A natural+95")
    expect(page.locator(".fleck")).not_to_have_count(0)
    figures = page.evaluate("figures")
    assert figures == sorted(figures)
    assert len(set(figures)) > 5
    assert figures[-1] == 1095
    mei.do("chat", text="Again")
    expect(page.locator(".bubble")).to_be_visible()
    assert felt_and_heard(page) == [1, 4]

    def expect_at_rest(words, chips):
        expect(plaque).to_have_text(words)
        expect(stack).to_have_text(chips)
        expect(page.locator("[data-serving], .winnings, .glove")).to_have_count(0)
        page.clock.run_for(2000)
        assert felt_and_heard(page) == [0, 0]

    play(table, mei, page, banker=20)
    expect(page.locator("[data-serving]")).to_have_count(1)
    page.evaluate(HIDE, True)
    page.evaluate(HIDE, False)
    expect_at_rest("A natural+19", "1,114")

    play(table, mei, page, banker=40)
    expect(page.locator("[data-serving]")).to_have_count(1)
    page.reload()
    page.locator(".said").tap(force=True)
    expect_at_rest("3 wins in a row+38", "1,152")


def test_with_reduced_motion_a_win_stands_still_and_a_loss_on_balance_is_none(salon):
    table, mei, page = seated(salon, BANKER_NATURAL_PAIR * 3, moving=False)
    play(table, mei, page, banker=100)
    expect(page.locator(PLAQUE)).to_have_text("A natural+95")
    expect(page.locator(STACK)).to_have_text("1,095")
    expect(page.locator(".takings:visible .in-full")).to_have_text("+95")
    expect(page.locator("[data-serving], .fleck")).to_have_count(0)
    assert felt_and_heard(page) == [1, 4]

    play(table, mei, page, player=100, banker_pair=5)
    page.clock.run_for(3000)
    expect(page.locator(".announcer")).to_contain_text("5 on Banker pair wins 55.")
    expect(page.locator(".takings.down:visible .in-full")).to_have_text("−45")
    expect(page.locator(".plaque, .fleck")).to_have_count(0)
    assert felt_and_heard(page) == [0, 0]
