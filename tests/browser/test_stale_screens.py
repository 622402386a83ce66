"""A page shows what is so, whatever it slept through and whatever another tab has done."""

import pytest
from playwright.sync_api import expect

from tests.rig.browser import HIDE, PHONE
from tests.rig.salon import BANKER_NATURAL, PLAYER_NATURAL, STILL, button, from_menu, staked


@pytest.fixture(autouse=True)
def _a_failed_socket_is_no_fault_here(visit):
    visit.excuse("WebSocket connection")


def reload(page):
    page.reload()
    expect(page.locator("body[data-online]")).to_be_attached()


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.locator("body[data-online]")).to_be_attached()
    return tab


@pytest.mark.parametrize("absence", ["hidden", "cut off", "closed"])
def test_a_guest_who_missed_their_result_is_told_it_once_and_can_repeat_it(salon, line, absence):
    table = salon(PLAYER_NATURAL + BANKER_NATURAL * 3)
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE, at=line)
    table.bet(mei, player=5)
    table.ready(mei)
    table.bet(mei, banker=25)
    expect(staked(page)).to_have_text("25B")
    expect(page.locator(".toast")).to_be_empty()
    leave, come_back = {
        "hidden": (lambda: page.evaluate(HIDE, True), lambda: page.evaluate(HIDE, False)),
        "cut off": (line.cut, line.mend),
        "closed": (lambda: page.goto("/rules/"), lambda: page.goto(table.path)),
    }[absence]
    leave()
    table.ready(mei)
    table.ready(mei)
    come_back()
    expect(page.locator(".toast")).to_have_text(
        "Hand 2: Banker wins, 8 over 5. 25 on Banker wins 23.75 after 1.25 commission."
    )
    reload(page)
    expect(page.locator(".toast")).to_be_empty()
    button(page, "repeat").tap()
    expect(staked(page)).to_have_text("25B")


def test_a_hand_voided_in_a_pause_is_told_at_once_and_can_be_repeated(salon):
    table = salon(BANKER_NATURAL * 2, pace=STILL, maximum=5000, stack=5000)
    mei = table.guest("Mei", 1)
    page, tv = table.page(mei, PHONE), table.screen()
    table.bet(mei, banker=1020)
    expect(page.locator(".spot.banker .chip")).to_have_text("1,020")
    table.ready(mei)
    table.floor("pause")
    table.floor("void", 1)
    expect(page.locator(".toast")).to_contain_text("Your 1,020 is back in your stack.")
    reload(page)
    for screen in (page, tv):
        expect(screen.locator(".said")).to_have_text("Hand 1 is void. All stakes go back.")
        expect(screen.locator(".aside")).to_have_text("The host has paused the table.")
    table.floor("resume")
    expect(page.locator(".said")).to_contain_text("Place your bets.")
    button(page, "repeat").tap()
    expect(staked(page)).to_have_text("1,020B")


def test_a_guest_with_no_chips_is_not_told_to_bet(salon):
    table = salon(BANKER_NATURAL * 2, stack=25, name="Salon")
    mei, bo = table.guest("Mei", 1), table.guest("Bo", 2)
    table.bet(mei, player=25)
    table.ready(mei, bo)
    page = table.page(mei, PHONE)
    aside = page.locator(".aside")
    expect(aside).to_have_text("Take a fresh stack to play on.")
    table.change(fresh_stacks=False)
    expect(aside).to_have_text("You are out of chips. Stay and watch.")
    table.ready(bo)
    expect(aside).to_have_text("Press Ready to watch this hand.")
    expect(page).to_have_title("● Ready? · Salon · Baccarat")
    expect(page.locator(".announcer p").last).to_have_text("Press Ready to watch this hand.")


def test_the_rehearsal_mark_goes_with_its_shoe_and_a_new_name_reaches_the_menu(salon):
    table = salon(BANKER_NATURAL)
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE)
    expect(page.locator(".rehearsal")).to_be_visible()
    table.ready(mei)
    expect(page.locator(".rehearsal")).to_be_hidden()
    table.change(name="Terrace")
    expect(page.locator("#menu-title")).to_have_text("Terrace")
    page.goto("/?page=999")
    expect(page.locator(f'.tables a[href="{table.path}"]')).not_to_contain_text("Rehearsal")


def test_lines_said_in_an_outage_are_unread_until_any_tab_shows_them(salon, line):
    table = salon()
    mei, bo = table.guest("Mei", 1), table.guest("Bo", 2)
    bo.do("chat", text="Before she came")
    page = table.page(mei, PHONE, at=line)
    badge = page.locator(".unread")
    expect(badge).to_be_empty()
    line.cut()
    bo.do("chat", text="Still there?")
    bo.do("react", reaction="good_luck")
    mei.do("chat", text="Her own")
    line.mend()
    expect(badge).to_have_text("2")
    reload(page)
    expect(badge).to_have_text("2")
    button(second_tab(page), "chat").tap()
    expect(badge).to_be_empty()


def test_muting_a_guest_or_the_sound_holds_in_every_tab(salon):
    table = salon()
    mei = table.guest("Mei", 1)
    for seat, name in [(2, "Bo"), (3, "Jo")]:
        table.guest(name, seat).do("chat", text="Hello")
    page = table.page(mei)
    tab = second_tab(page)
    page.get_by_label("Mute Bo").click()
    expect(tab.locator(".log .line p")).to_have_text(["Jo Hello"])
    tab.get_by_label("Mute Jo").click()
    expect(page.locator(".log .line")).to_have_count(0)
    from_menu(tab, "Sound")
    expect(button(page, "sound")).to_have_attribute("aria-pressed", "false")
