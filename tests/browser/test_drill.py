import itertools
import json
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from table.rules.amounts import in_chips
from table.rules.bets import BETS
from table.rules.drill import Exercise
from table.rules.hand import Hand, Side
from table.views.learning import answers
from tests.rig.browser import DESKTOP, PHONE, SIZES, serious_faults, with_a_stopped_clock
from tests.rig.finger import Finger
from tests.rules.hands import dealt

THREE_AGAINST_EIGHT = Exercise(dealt("43JT8"), BETS["banker"], 2500)
BANKER_NATURAL, TWO_NATURALS = dealt("283K"), dealt("98KA")


def drill(visit, *exercises, size=DESKTOP, stored=None, stopped=False):
    """The drill, dealing these in turn. `page.weak` is what it asked for with each."""
    coming, weak = itertools.cycle(exercises), []

    def deal(route):
        weak.append(parse_qs(urlsplit(route.request.url).query).get("weak", [""])[0])
        route.fulfill(json=answers(next(coming)))

    def before(page):
        page.route("**/api/drill?*", deal)
        if stopped:
            with_a_stopped_clock(page)
        if stored is not None:
            page.add_init_script(f"localStorage.setItem('baccarat.drill', {json.dumps(stored)})")

    page = visit("/drill/", size, before=before)
    expect(page.locator("#question")).to_be_focused()
    page.weak = weak
    return page


def choose(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).click()


def pay(page, typed):
    page.get_by_label("Winnings only").fill(typed)
    page.keyboard.press("Enter")


def reach_payout(page, banker="Banker stands"):
    choose(page, "Player draws", "Go on", banker, "Go on", "Banker wins", "Go on")


def verdict(page):
    return expect(page.locator("#verdict"))


def test_real_hands_are_played_right_by_keyboard_alone(visit):
    with_hands = []
    page = visit("/drill/", before=lambda page: page.on("response", with_hands.append))
    asked = 0
    for _ in range(5):
        expect(page.locator("#question")).to_contain_text("Four cards are out.")
        dealt_ = [seen for seen in with_hands if "/api/drill" in seen.url][-1].json()
        hand = Hand(tuple(dealt_["player"]), tuple(dealt_["banker"]))
        keys = ["2" if hand.drew(Side.PLAYER) else "3", "1" if hand.drew(Side.BANKER) else "2"]
        if any(map(hand.is_natural, Side)):
            keys = ["1"]
        for key in (*keys, {"player": "1", "tie": "2", "banker": "3"}[hand.winner]):
            page.keyboard.press(key)
            verdict(page).to_contain_text("Right.")
            page.keyboard.press("Enter")
        payout = BETS[dealt_["wager"]["bet"]].settle(dealt_["wager"]["stake"], hand)
        if payout.won > 0:
            page.keyboard.type(in_chips(payout.won - payout.commission))
        else:
            for _ in range(2 if payout.won else 3):
                page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        verdict(page).to_contain_text("Right.")
        asked += len(keys) + 2
        page.keyboard.press("Enter")
    expect(page.locator("#score")).to_have_text(f"{asked} of {asked} right, {asked} in a row")


def test_nothing_is_given_away_before_it_is_asked(visit):
    page = drill(visit, THREE_AGAINST_EIGHT, Exercise(BANKER_NATURAL, BETS["tie"], 500))
    expect(page.locator("#question")).to_contain_text(
        "Player holds 4 of spades and jack of spades."
    )
    before = page.inner_text("#progress")
    expect(page.locator("#felt .card")).to_have_count(4)
    expect(page.locator("#felt b")).to_have_text(["", ""])
    expect(page.locator(".lit, .won")).to_have_count(0)
    reach_payout(page)
    pay(page, "23.75")
    choose(page, "Next hand")
    expect(page.locator("#felt .card")).to_have_count(4)
    assert page.inner_text("#progress") == before
    expect(page.locator(".lit, .won")).to_have_count(0)
    choose(page, "Player draws")
    verdict(page).to_have_text("Not so. Banker has a natural 8, so nobody draws.")
    expect(page.locator("#weak")).to_contain_text("Seeing a natural")


def test_a_missed_cell_is_explained_remembered_and_practised_until_it_is_known(visit):
    page = drill(visit, THREE_AGAINST_EIGHT)
    choose(page, "Player draws", "Go on", "Banker draws")
    verdict(page).to_contain_text("Not so. Player's third card counts 8, so Banker stands with 3")
    expect(page.locator("#chart .lit")).to_have_attribute("data-cell", "banker-3-8")
    page.reload()
    expect(page.locator("#chart .weak")).to_have_attribute("data-cell", "banker-3-8")
    expect(page.locator("#weak")).to_have_text("Banker on 3 against 8 3 right answers to go")
    expect(page.locator("#score")).to_have_text("1 of 2 right")
    for _ in range(3):
        reach_payout(page)
        pay(page, "23,75")
        choose(page, "Next hand")
    expect(page.locator("#felt .card")).to_have_count(4)
    assert page.weak == ["", "banker-3-8:4", "banker-3-8:2", "banker-3-8:1", ""]
    expect(page.locator("#chart .weak, #weak li")).to_have_count(0)


def test_starting_afresh_forgets_the_score_and_the_weak_cells(visit):
    page = drill(visit, THREE_AGAINST_EIGHT)
    choose(page, "Player stands")
    expect(page.locator("#weak li")).to_have_count(1)
    page.once("dialog", lambda question: question.dismiss())
    choose(page, "Start afresh")
    expect(page.locator("#score")).to_have_text("0 of 1 right")
    page.once("dialog", lambda question: question.accept())
    choose(page, "Start afresh")
    page.reload()
    expect(page.locator("#score")).to_have_text("Call it, then pay it.")
    expect(page.locator("#chart .weak, #weak li")).to_have_count(0)


def test_a_wrong_payout_is_told_its_slip_and_an_unreadable_one_is_not_marked(visit):
    page = drill(visit, THREE_AGAINST_EIGHT)
    reach_payout(page)
    pay(page, "lots")
    expect(page.locator("#unreadable")).to_contain_text("Type the winnings in figures")
    expect(page.locator("#score")).to_contain_text("3 of 3")
    reason = "The 5% commission is 1.25, so 25 on Banker wins 23.75."
    for typed, said in {
        "25": "Not so. 25 leaves out the commission.",
        "48.75": "Not so. 48.75 includes the stake.",
        "0": "Not so. You paid 0.",
        " ２３．７５ ": "Right.",
    }.items():
        pay(page, typed)
        verdict(page).to_have_text(f"{said} {reason}")
        choose(page, "Next hand")
        reach_payout(page)


def test_a_tie_pushes_banker_pays_tie_and_loses_a_pair(visit):
    paid = [
        ("banker", "It pushes", "On a tie, a bet on Banker pushes: the 10 goes back."),
        ("tie", "80", "Tie pays 9 for 1, which is 8 to 1, so 10 wins 80."),
        ("player_pair", "It loses", "Player pair did not come up, so the 10 is lost."),
    ]
    page = drill(visit, *(Exercise(TWO_NATURALS, BETS[bet], 1000) for bet, *_ in paid))
    for _, answer, reason in paid:
        choose(page, "A natural")
        verdict(page).to_have_text("Right. Both sides have a natural, so nobody draws.")
        choose(page, "Go on", "Tie", "Go on")
        (pay if answer.isdigit() else choose)(page, answer)
        verdict(page).to_have_text(f"Right. {reason}")
        choose(page, "Next hand")


def test_an_amount_is_read_however_it_is_typed(visit):
    amounts = {
        **dict.fromkeys(["23.75", "23,75", " 23 . 75 ", "２３，７５", "23。75", "023.75"], 2375),
        **dict.fromkeys(["1100", "1,100", "1 100", "1\u202f100", "1,100.00", "1.100,0"], 110000),
        **dict.fromkeys(["9.5", "9,50"], 950),
        **dict.fromkeys([".95", "0,95"], 95),
        **{"80.": 8000, "4.35": 435},
        **dict.fromkeys(["", " ", ".", "-5", "1e3", "0x10", "23.750", "0,950", "1.2.3", "五"]),
    }
    read = drill(visit, THREE_AGAINST_EIGHT).evaluate(
        """async (typed) => {
            const { readAmount } = await import("/static/js/state/drill-amount.js");
            return Object.fromEntries(typed.map((text) => [text, readAmount(text)]));
        }""",
        list(amounts),
    )
    assert read == amounts


@pytest.mark.parametrize(
    ("stored", "weak"),
    [
        ("{not json", ""),
        ('"a word"', ""),
        ('{"asked": "x", "weak": {"gone": 4, "player-1": -2, "player-5": 900}}', "player-5:16"),
    ],
)
def test_a_damaged_memory_does_not_stop_the_drill(visit, stored, weak):
    page = drill(visit, THREE_AGAINST_EIGHT, stored=stored)
    choose(page, "Player draws")
    expect(page.locator("#score")).to_have_text("1 of 1 right")
    assert page.weak == [weak]


def test_a_hand_that_does_not_arrive_can_be_asked_for_again(visit):
    def cut_off(page):
        page.route("**/api/drill?*", lambda route: route.fulfill(body="{"), times=1)

    page = visit("/drill/", before=cut_off)
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    choose(page, "Try again")
    expect(page.locator("#felt .card")).to_have_count(4)
    expect(page.locator("#trouble")).to_be_empty()


def test_a_double_tap_answers_nothing_unseen(visit):
    page = drill(visit, THREE_AGAINST_EIGHT, size=PHONE, stopped=True)
    finger = Finger(page)
    for label in ("Player draws", "Go on", "Banker stands", "Go on", "Banker wins", "Go on"):
        finger.double_tap(page.get_by_role("button", name=label, exact=True))
    expect(page.get_by_label("Winnings only")).to_be_focused()
    expect(page.locator("#unreadable")).to_be_empty()
    expect(page.locator("#score")).to_contain_text("3 of 3")


def test_a_covered_chart_shows_only_the_row_that_was_asked(visit):
    page = drill(visit, THREE_AGAINST_EIGHT)
    page.get_by_label("Cover it").check()
    page.reload()
    cell = page.locator("#chart [data-cell=player-6]")
    expect(cell).to_have_css("font-size", "0px")
    choose(page, "Player draws")
    expect(cell).not_to_have_css("font-size", "0px")
    expect(page.locator("#chart [data-cell=banker-3-8]")).to_have_css("font-size", "0px")


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_each_step_fits_the_screen_with_targets_for_a_thumb(visit, size):
    page = drill(visit, THREE_AGAINST_EIGHT, size=size)
    for label in ("A natural", "Go on", "Banker draws", "Go on", "Tie", "Go on", "It loses"):
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]
        for target in page.locator("main :is(button, #winnings, label:has(input)):visible").all():
            box = target.bounding_box()
            assert min(box["width"], box["height"]) >= 44
        expect(page.get_by_role("button", name=label, exact=True)).to_be_in_viewport(ratio=1)
        choose(page, label)


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=str)
def test_the_drill_has_no_serious_fault_at_any_step(visit, size):
    page = drill(visit, THREE_AGAINST_EIGHT, size=size)
    for labels in ((), ("Player stands",), ("Go on", "Banker stands", "Go on", "Tie", "Go on")):
        choose(page, *labels)
        assert serious_faults(page) == []
