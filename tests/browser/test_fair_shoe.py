"""A guest's part in the shoe, its odds and the other games, all on plain HTTP."""

import json

import pytest
from playwright.sync_api import expect

from tests.rig.browser import DESKTOP, HOME_NETWORK, PHONE, SMALL_PHONE, serious_faults
from tests.rig.layout import layout_faults
from tests.rig.salon import BANKER_NATURAL, STILL, button, expect_phase, from_menu, unfold
from tests.rig.server import http


def record(page, table, shoe):
    return page.evaluate(f"fetch('/api{table.path}shoes/{shoe}').then((answer) => answer.json())")


def one_hand_seen(salon, size, **options):
    """Mei's browser has added to the first shoe, and watched its first hand."""
    table = salon()
    mei = table.guest("Mei", 1)
    page = table.page(mei, size, **options)
    assert not page.evaluate("isSecureContext")
    from_menu(page, "Check the shoe")
    page.wait_for_function(
        '() => Object.values(localStorage).some((kept) => /"contribution":"/.test(kept))'
    )
    expect(page.locator(".seal")).to_contain_text("Your browser has added its own randomness.")
    table.ready(mei)
    expect(page.locator(".seal")).to_contain_text("Contributions from guests: 1, with yours.")
    page.keyboard.press("Escape")
    expect(page.locator(".bar [data-fact=hand]")).to_have_text("hand 2 · shoe 1")
    return table, page


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["finger", "keyboard"])
def test_the_holder_cuts_and_the_browser_checks_each_shoe_by_itself(salon, size):
    table, page = one_hand_seen(salon, size)
    table.change(pace=STILL)
    table.floor("new_shoe")
    expect(page.locator(".verdict")).to_have_text("Shoe checked")
    table.until(lambda truth: truth["cut_by"])
    slider = page.get_by_label("Where to cut the shoe")
    expect(slider).to_be_focused()
    assert serious_faults(page) == []
    if size == PHONE:
        box = slider.bounding_box()
        touch = page.context.new_cdp_session(page)
        for kind, shares in [("Start", [0.2]), ("Move", [0.5]), ("Move", [0.75]), ("End", [])]:
            points = [
                {"x": box["x"] + box["width"] * x, "y": box["y"] + box["height"] / 2}
                for x in shares
            ]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    else:
        for key in ("Home", "ArrowRight", "ArrowRight", "Enter"):
            page.keyboard.press(key)
    expect(slider).to_be_hidden()
    seal = table.truth["seal"]
    assert seal["cut"] in (range(270, 310) if size == PHONE else [54])
    assert (seal["cut_by"], seal["contributions"]) == (1, 1)

    table.until("betting")
    expect_phase(page, "betting")
    assert layout_faults(page, 24) == []
    table.floor("new_shoe")
    from_menu(page, "Check the shoe")
    expect(page.locator(".judged p")).to_contain_text("Shoe 2 matches its commitment")
    assert record(page, table, 2)["cut"] == seal["cut"]


def test_the_seal_opens_the_commitment_and_a_browser_that_saw_no_card_says_so(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE)
    page.get_by_role("button", name="Check the shoe").tap()
    expect(page.locator("#proof-sheet code")).to_have_text(table.truth["shoe"]["commitment"])
    table.floor("new_shoe")
    expect(page.locator(".judged p")).to_contain_text("This browser saw none of its cards.")


def test_an_ended_shoe_is_checked_whatever_message_ends_the_frame(salon):
    def end_every_frame_with_a_heartbeat(page):
        page.add_init_script(
            """const { parse } = JSON;
            let watchers = 0;
            JSON.parse = (text) => {
                const read = parse(text), latest = read?.findLast?.((one) => one?.version)?.version;
                if (latest) read.push({ type: "heartbeat", latest, watchers: ++watchers });
                return read;
            };"""
        )

    table, page = one_hand_seen(salon, PHONE, before=end_every_frame_with_a_heartbeat)
    table.floor("new_shoe")
    expect(page.locator(".verdict")).to_have_text("Shoe checked")


def test_a_record_that_was_tampered_with_is_told_apart_exactly(salon):
    table, page = one_hand_seen(salon, PHONE)
    winner = table.truth["roads"]["bead"][0]["winner"]
    other = "banker" if winner == "player" else "player"

    def tamper(route):
        address = route.request.url.replace(HOME_NETWORK, "127.0.0.1")
        with http.open(address) as answer:
            forged = json.load(answer)
        forged["hands"][0]["winner"] = other
        route.fulfill(json=forged)

    page.route("**/shoes/1", tamper)
    table.floor("new_shoe")
    expect(page.locator("#proof-sheet .judged h3")).to_have_text("Shoe 1 differs")
    expect(page.locator(".judged li").last).to_have_text(
        f"Hand 1: this browser saw it given to {winner.title()}, "
        f"but the record says {other.title()}."
    )
    assert serious_faults(page) == []
    page.reload()
    expect(page.locator(".verdict")).to_have_text("Shoe 1 differs")


def test_the_odds_are_asked_for_only_while_their_sheet_is_open(salon):
    table = salon()
    mei = table.guest("Mei", 1)
    asked = []
    page = table.page(
        mei, before=lambda page: page.on("request", lambda sent: asked.append(sent.url))
    )

    def times_asked_by(hand):
        table.ready(mei)
        expect(page.locator(".bar [data-fact=hand]")).to_have_text(f"hand {hand} · shoe 1")
        return sum(address.endswith("/odds") for address in asked)

    assert times_asked_by(2) == 0
    page.keyboard.press("Escape")
    from_menu(page, "Odds")
    unfold(page)
    banker = page.locator(
        "#odds-sheet tr", has=page.get_by_role("rowheader", name="Banker", exact=True)
    )
    expect(banker).to_contain_text("45.86%1.06%")
    note = page.locator(".unseen-cards")
    first = note.inner_text()
    times_asked_by(3)
    expect(note).not_to_have_text(first)
    page.keyboard.press("Escape")
    assert times_asked_by(4) == times_asked_by(5) > 1


def test_my_hands_shows_the_expected_result_beside_the_real_one(salon):
    table = salon(BANKER_NATURAL * 2)
    mei = table.guest("Mei", 1)
    table.bet(mei, banker=100)
    table.ready(mei)
    page = table.page(mei, PHONE)
    from_menu(page, "My hands")
    expect(page.locator("#hands-sheet .empty")).to_have_text(
        "Your bets at this table came to +95. On average, the same bets come to −1.06."
    )
    expect(page.locator("#hands-sheet li")).to_contain_text("Running +95Expected −1.06")


def test_the_banker_spot_says_how_each_game_pays(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), SMALL_PHONE)
    expect_phase(page, "betting")
    spot = page.locator(".spot.banker")
    expect(spot.locator(".pays")).to_have_text("1 to 1 less 5%")
    expect(spot).to_have_accessible_name("Banker, 1 to 1 less 5%, 10 wins 9.50.")
    expect(button(page, "side-bets")).to_have_count(0)
    for game, pays in [("no_commission", "1 to 1, half on 6"), ("ez", "3-card 7 pushes")]:
        table.change(game=game)
        expect(spot.locator(".pays")).to_have_text(pays)
        expect(spot).to_have_accessible_name(f"Banker, {pays}, 10 wins 10.")
        assert layout_faults(page, 44) == []
