"""Keyboards, screen readers and reduced motion."""

import pytest
from playwright.sync_api import expect

from tests.rig.browser import DESKTOP, PHONE, serious_faults
from tests.rig.salon import (
    BANKER_NATURAL,
    BOTH_DRAW,
    STILL,
    TIE_WITH_PAIRS,
    button,
    expect_phase,
    from_menu,
    isolated,
    pin_the_roads,
    unfold,
)

WATCH_FOR_MOTION = """
    window.motions = [];
    for (const start of ["animationstart", "transitionrun"]) {
        addEventListener(start, ({ target }) => motions.push(target.className), true);
    }
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...how) {
        motions.push(this.className);
        return animate.apply(this, how);
    };
"""
FOCUS_IN_SIGHT = """() => {
    const focused = document.activeElement;
    if (focused === document.body) return null;
    const { x, y, width, height } = focused.getBoundingClientRect();
    const uppermost = document.elementFromPoint(x + width / 2, y + height / 2);
    return focused.contains(uppermost) ? "in sight" : focused.className;
}"""


def test_a_whole_hand_is_played_by_keyboard_and_told_to_a_screen_reader(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    page = table.page()
    keys, told = page.keyboard, page.get_by_role("log").locator("p")
    keys.type("Mei\n")
    expect(page.locator(".seat[data-mine]")).to_be_attached()
    keys.press("3")
    keys.press("p")
    expect(told.last).to_have_text("You have 25 on Player.")
    keys.press("Space")
    expect(button(page, "draw")).to_be_visible()
    keys.press("Space")
    table.watcher.next("dealt")
    for side, index in [(side, index) for side in ("player", "banker") for index in (0, 1)] + [
        ("player", 2),
        ("banker", 2),
    ]:
        table.until_squeeze(side, index)
        expect(page.locator(".hand")).to_have_attribute("data-held", f"{side}-{index}")
        for key in ["ArrowUp"] * 6 if index == 2 else ["Space"]:
            keys.press(key)
        table.watcher.next("card")
    table.until("paying")
    expect(told.last).to_have_text("25 on Player loses.")

    said = told.all_text_contents()
    player, banker = (f"Your squeeze for {s}: bend an edge, or tap." for s in ("Player", "Banker"))
    mei, start = isolated("Mei"), "An 8 or a 9 is the best start."
    hers = "You back Player."
    assert said[said.index("You have 25 on Player.") + 1 :] == [
        *("You are ready.", "No more bets. Cards, please.", "You have the shoe. Tap it to deal."),
        f"Player's cards to {mei}. Banker's cards to {mei}.",
        *(f"{player} {start}", "Player: 4 of spades."),
        *(f"{player} A 4 or a 5 makes a natural.", "Player: jack of diamonds.", "Player shows 4."),
        *(f"{banker} {start} {hers}", "Banker: 3 of hearts."),
        *(
            f"{banker} A 5 or a 6 makes a natural. {hers}",
            "Banker: 10 of clubs.",
            "Banker shows 3.",
        ),
        *("Card for Player.", f"{player} A 4 or a 5 makes 8 or 9."),
        *("Player: 2 of hearts.", "Player now has 6."),
        *("Card for Banker.", f"{banker} A 4, 5 or 6 wins for Banker. A 3 ties. {hers}"),
        *("Banker: 5 of diamonds.", "Banker now has 8."),
        *("Banker wins, 8 over 6.", "25 on Player loses."),
    ]


def test_with_shortcuts_off_tab_and_enter_still_bet_and_deal(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    page = table.page(table.guest("Mei", 1))

    def tab_to_and_press(target):
        expect(target).to_be_visible()
        for _ in range(50):
            if target.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    page.keyboard.press("?")
    tab_to_and_press(button(page, "keys"))
    page.keyboard.press("Escape")
    page.keyboard.press("t")
    for name in ("bet-player", "ready", "draw"):
        tab_to_and_press(button(page, name))
    table.watcher.next("dealt")
    table.until_squeeze()
    tab_to_and_press(page.get_by_role("button", name="Turn Player's card"))
    table.watcher.next("card")
    assert table.bets_at(1) == {"player": 5}


def test_tab_reaches_nothing_that_a_phones_squeeze_hides(salon):
    table = salon(BOTH_DRAW * 3)
    mei, bo = table.guest("Mei", 1), table.guest("Bo", 2)
    table.ready(mei, bo)
    table.change(pace=STILL)
    table.bet(mei, player=25)
    page = table.page(mei, PHONE, tips=True)
    pin_the_roads(page)
    table.ready(mei, bo)
    table.until_squeeze()
    expect(page.locator(".veil")).to_be_visible()
    reached = set()
    for _ in range(20):
        page.keyboard.press("Tab")
        reached.add(page.evaluate(FOCUS_IN_SIGHT))
    assert reached - {None} == {"in sight"}
    table.until("paying")
    expect(page.locator(".seat:visible, .road-strip:visible")).to_have_count(11)


def check_every_sheet(page, check):
    for key, name in zip(
        "oh?iwn", ["roads", "hands", "keys", "invite", "why", "menu"], strict=True
    ):
        page.keyboard.press(key)
        if name == "why":
            unfold(page)
        check(name, "#hands-sheet li:last-child" if name == "hands" else f"#{name}-sheet")
        page.keyboard.press("Escape")
    for name, words in [
        ("move", "Move to another device"),
        ("welcome", "Change my name"),
        ("portrait", "Change my portrait"),
        ("standings", "Standings"),
        ("odds", "Odds"),
        ("proof", "Check the shoe"),
        ("claim", "Get my old seat back"),
    ]:
        from_menu(page, words)
        if name == "odds":
            unfold(page)
        loaded = {"standings": " li:last-child", "odds": " tbody:last-child"}.get(name, "")
        check(name, f"#{name}-sheet{loaded}")
        page.keyboard.press("Escape")
    button(page, "chat").tap()
    check("chat", "#chat-sheet")
    page.keyboard.press("Escape")


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=str)
def test_axe_finds_nothing_serious_in_any_phase_or_sheet(salon, size):
    table = salon(TIE_WITH_PAIRS + BANKER_NATURAL + BOTH_DRAW)
    mei, bo = table.guest("Mei", 1), table.guest("Bo", 2)
    for _ in range(2):
        table.bet(mei, banker=5)
        table.ready(mei, bo)
    table.change(pace=STILL)
    bo.do("chat", text="Good evening")
    mei.do("company", on=True)
    table.bet(mei, player=25, tie=5)
    table.ready(bo)
    page = table.page(mei, size)
    faults = {}

    def check(name, shown):
        expect(page.locator(shown)).to_be_visible()
        faults[name] = serious_faults(page)

    check("betting", ".spot.player .chip")
    pin_the_roads(page)
    # A sheet is the same at any size, and only a phone has them all.
    if size == PHONE:
        check_every_sheet(page, check)
        assert set(page.locator("dialog").evaluate_all("all => all.map(({ id }) => id)")) == {
            f"{name}-sheet" for name in faults.keys() - {"betting"}
        }
    table.ready(mei)
    check("drawing", ".draw")
    table.until_squeeze()
    check("squeeze", ".held")
    table.until("paying")
    check("paying", ".side.banker[data-outcome=won]")
    table.until("shuffling")
    check("shuffling", ".ceremony")
    page.goto("/")
    check("lobby", ".tables li:first-child .card >> nth=0")
    assert not any(faults.values()), "\n".join(
        f"{name}: {fault}" for name, found in faults.items() for fault in found
    )


def test_nothing_moves_for_a_guest_who_asks_for_reduced_motion(salon):
    table = salon(BOTH_DRAW, pace=STILL)
    mei, bo = table.guest("Mei", 1), table.guest("Bo", 2)
    calm, lively = (
        table.page(mei, moving=moving, before=lambda page: page.add_init_script(WATCH_FOR_MOTION))
        for moving in (False, True)
    )
    calm.locator(".spot.player").click()
    button(calm, "pass").click()
    table.watcher.next("shoe", seat=2)
    bo.do("chat", text="Good luck")
    table.ready(mei, bo)
    for phase in ("dealing", "paying", "shuffling", "betting"):
        table.until_squeeze() if phase == "dealing" else table.until(phase)
        for page in (calm, lively):
            expect_phase(page, phase)
            page.evaluate("new Promise(requestAnimationFrame)")
    assert len(lively.evaluate("motions")) > 10
    assert calm.evaluate("motions") == []
