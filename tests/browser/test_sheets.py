"""The sheets that open over the table: Back, what they show, and their fit on a small phone."""

import pytest
from playwright.sync_api import expect

from table.rules.bets import SIDE_BETS
from tests.rig.browser import PHONE, SMALL_PHONE, with_routing
from tests.rig.salon import BANKER_NATURAL, from_menu, unfold

# In a font as wide as any, what is off the screen's margin or has been squeezed into a column.
MISFITS = """async () => {
    const wide = await new CSSStyleSheet().replace("* { font-family: monospace !important }");
    document.adoptedStyleSheets = [wide];
    const found = [...document.querySelectorAll("dialog[open] .content *, .page main *")]
        .filter((part) => !part.closest(".road, .unseen, .card, .scene, .oval"))
        .filter((part) => !part.matches(".foyer") && part.checkVisibility())
        .filter((part) => {
            const { right, width, height } = part.getBoundingClientRect();
            return right > 320 - 12 || (part.matches("h2, h3, dd") && height > width * 1.5 + 30);
        });
    document.adoptedStyleSheets = [];
    return found.map((part) => `${part.tagName} ${part.textContent.slice(0, 20)}`);
}"""


def test_back_closes_one_sheet_at_a_time_and_only_then_leaves(salon):
    table = salon(BANKER_NATURAL * 2)
    mei = table.guest("Mei", 1)
    table.bet(mei, banker=25)
    table.ready(mei)
    page = table.page(mei, PHONE)
    page.goto("/rules/")
    page.goto(table.path)
    sheets = page.locator("dialog[open]")

    def open_two():
        from_menu(page, "My hands")
        page.locator("#hands-sheet li button").click()
        expect(sheets).to_have_count(2)

    open_two()
    page.go_back()
    expect(sheets).to_have_id("hands-sheet")
    page.go_back()
    expect(sheets).to_have_count(0)
    assert page.url.endswith(table.path)

    open_two()
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    page.reload()
    expect(page.locator("body[data-online]")).to_be_attached()
    page.evaluate("history.back()")
    page.wait_for_url("**/rules/")


def test_odds_lead_with_the_main_bets_and_follow_a_change_of_game(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE)
    from_menu(page, "Odds")
    chances, cheapest = page.locator(".chances li"), page.locator(".cheapest")
    expect(chances).to_have_text(
        ["Player44.6%10 wins 10", "Tie9.5%10 wins 80", "Banker45.9%10 wins 9.50"]
    )
    expect(cheapest).to_contain_text("Banker loses least: 1.06% of what is staked.")
    expect(page.locator("#odds-sheet table")).to_be_hidden()
    unfold(page)
    banker = page.locator(
        "#odds-sheet tbody", has=page.get_by_role("rowheader", name="Banker", exact=True)
    )
    expect(banker).to_contain_text("1.06%")
    table.change(game="no_commission", side_bets=list(SIDE_BETS))
    expect(banker).to_contain_text("1.46%")
    expect(cheapest).to_contain_text("Player loses least: 1.24% of what is staked.")
    expect(page.locator("#odds-sheet tbody")).to_have_count(len(table.truth["table"]["bets"]))


@pytest.mark.parametrize("locale", ["en", "zh-TW"])
def test_the_fullest_hand_odds_and_lobby_fit_a_small_phone(salon, locale):
    table = salon(
        name="The Grand Salon of the Eastern Pavilion",
        side_bets=list(SIDE_BETS),
        minimum=10**6,
        maximum=10**8,
        stack=10**9,
    )
    mei = table.guest("Mei", 1)
    offers = [offer for offer in table.truth["table"]["bets"] if offer["bet"] != "player"]
    table.bet(mei, **{offer["bet"]: offer["maximum"] // 100 for offer in offers})
    table.ready(mei)
    page = table.page(mei, SMALL_PHONE, before=with_routing, locale=locale)

    page.keyboard.press("h")
    lines = page.locator("#hands-sheet .wager")
    expect(lines).to_have_count(13)
    assert len({line.bounding_box()["y"] for line in lines.all()}) == 13
    found = page.evaluate(MISFITS)
    page.keyboard.press("Escape")
    # Late in a shoe, a side bet's edge may be far below nothing.
    widest = {"win": 0.4586, "edge": -114.36}
    figures = [{**offer, "fresh": {**widest, "edge": 14.36}, "now": widest} for offer in offers]
    page.route("**/odds", lambda route: route.fulfill(json={"unseen": 20, "bets": figures}))
    page.keyboard.press("x")
    unfold(page)
    expect(page.locator("#odds-sheet")).to_contain_text("114.36%")
    found += page.evaluate(MISFITS)
    page.goto("/?page=999")
    assert found + page.evaluate(MISFITS) == []
