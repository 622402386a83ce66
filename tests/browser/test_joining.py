import re
from contextlib import ExitStack

import segno
from playwright.sync_api import expect

from tests.rig.browser import HOME_NETWORK, PHONE
from tests.rig.line import Line
from tests.rig.salon import (
    BANKER_NATURAL,
    PLAYER_NATURAL,
    SEATS,
    button,
    cards_in,
    expect_phase,
    from_menu,
    in_menu,
    own_stack,
)
from tests.rig.server import eventually


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    page.locator("#welcome-sheet .primary").click()


def expect_code_of(link, sheet):
    code = segno.make(link, micro=False).svg_data_uri(light="#fff", border=3, omitsize=True)
    expect(sheet.locator(".qr")).to_have_attribute("src", code)
    expect(sheet.locator(".qr")).to_have_js_property("complete", True)
    assert sheet.locator(".qr").evaluate("image => image.naturalWidth") > 0


def test_a_newcomer_is_betting_after_a_name_and_two_taps(salon):
    table = salon()
    page = table.page(size=PHONE)
    assert not page.evaluate("isSecureContext")
    expect(page.locator(".hint li")).to_have_count(3)
    page.keyboard.type("Mei")
    page.locator("#welcome-sheet").get_by_text("Take a seat").tap()
    expect(page.locator(".seat[data-mine]")).to_contain_text("Mei")
    page.locator(".spot.banker").tap()
    assert table.watcher.next("bets")["bets"] == {"banker": 500}


def test_a_newcomer_on_a_slow_line_is_not_asked_for_a_name_twice(salon, line):
    page = salon().page(size=PHONE, at=line)
    line.stall()
    give_name(page, "Mei")
    page.locator("body:not([data-online]) .spot.banker").tap()
    line.mend()
    expect(page.locator(".seat[data-mine]")).to_contain_text("Mei")
    expect(page.locator("#welcome-sheet")).to_be_hidden()


def test_a_name_that_will_not_do_is_refused_in_place(salon, visit):
    visit.excuse("status of 400")
    page = salon().page()
    give_name(page, "x" * 25)
    expect(page.locator("#name-problem")).to_contain_text("24")

    # A selection dragged out of the field ends on the backdrop, and autofill's keys have no name.
    page.get_by_label("Your name").hover()
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    page.get_by_label("Your name").evaluate(
        "input => input.dispatchEvent(new Event('keydown', { bubbles: true }))"
    )
    expect(page.locator("#welcome-sheet")).to_be_visible()
    page.mouse.click(5, 5)
    expect(page.locator("#welcome-sheet")).to_be_hidden()


def test_newcomers_offered_the_same_seat_all_get_one(salon, server):
    table = salon()
    with ExitStack() as stack:
        lines = [stack.enter_context(Line(server)) for _ in range(3)]
        pages = [table.page(table.guest("Mei"), PHONE, at=line) for line in lines]
        for line, page in zip(lines, pages, strict=True):
            line.stall()
            button(page, "sit").tap()
        for line in lines:
            line.mend()
        for page in pages:
            expect(page.locator(".seat[data-mine]")).to_have_count(1)
            expect(page.locator(".toast")).to_be_empty()
    assert [entry["seat"] for entry in table.truth["seats"]] == [5, 6, 7]


def test_a_watcher_sees_the_game_is_counted_and_may_talk_without_being_seated(salon):
    table = salon(PLAYER_NATURAL * 2)
    mei = table.guest("Mei", 1)
    page = table.page()
    page.get_by_text("Just watch").click()
    expect(page.locator(".my-line p")).to_have_text("You are watching.")
    expect(page.locator('.bar [data-fact="watchers"]')).to_have_text("2 watching")
    table.ready(mei)
    expect(page.locator(".aside")).to_have_text("Hand 1: Player wins, 9 over 5.")

    page.get_by_label("Say something").fill("Hello")
    page.keyboard.press("Enter")
    expect(page.locator("#welcome-sheet .primary")).to_have_text("Use this name")
    give_name(page, "Bo")
    expect(page.locator('[data-do="rename"]')).not_to_have_attribute("hidden", "")
    page.get_by_label("Send").click()
    assert table.watcher.next("chat", name="Bo", text="Hello")["seat"] is None


def test_a_full_table_is_watched_until_a_seat_comes_free(salon):
    table = salon()
    guests = [table.guest(f"Guest {seat}", seat) for seat in SEATS]
    page = table.page(size=PHONE)
    give_name(page, "Late")
    expect(page.locator(".my-line p")).to_have_text("You are number 1 in the queue.")
    page.get_by_role("button", name="Leave the queue").tap()
    expect(button(page, "sit")).to_have_text("Queue for a seat")
    guests[2].do("leave")
    page.get_by_role("button", name="Seat 3 is free").tap()
    expect(page.locator(".seat[data-mine]")).to_have_attribute("data-seat", "3")


def test_the_invitation_is_the_address_that_guests_use_and_its_code(salon, server):
    table = salon()
    page = table.page(table.guest("Mei"))
    page.get_by_role("button", name="Invite").click()
    sheet, link = page.locator("#invite-sheet"), f"http://{HOME_NETWORK}:{server.port}{table.path}"
    expect_code_of(link, sheet)
    sheet.get_by_role("button", name="Copy").click()
    expect(sheet.locator(".toast")).to_have_text("Link copied.")
    page.keyboard.press("Escape")
    expect(page.locator(".toast")).to_be_visible()
    page.get_by_label("Say something").press("ControlOrMeta+v")
    expect(page.get_by_label("Say something")).to_have_value(link)


def test_names_and_chat_stay_text_and_namesakes_are_told_apart(salon):
    markup = "<img src=x onerror=a()>"
    table = salon(name="<i>Salon</i> %(seat)s")
    hostile, mei = table.guest(markup, 1), table.guest("Mei", 2)
    table.guest("%(seat)s $& {0}", 3)
    page = table.page(table.guest("عبد الرحمن", 5))
    hostile.do("chat", text="<script>a()</script><b>&amp;")
    mei.do("chat", text="Hello")
    expect(page.locator(".log .line p")).to_have_text(
        [f"{markup} <script>a()</script><b>&amp;", "Mei Hello"]
    )
    namesake = table.guest("ＭＥＩ", 6)
    tags = [f"#{guest.snapshot['you']['tag']}" for guest in (mei, namesake)]
    expect(page.locator(".seat .who small")).to_have_text(tags)
    expect(page.locator(".log .line p").last).to_have_text(f"Mei {tags[0]} Hello")
    expect(page.locator(".seat bdi").first).to_have_text(markup)
    expect(page.locator("h1")).to_have_text("<i>Salon</i> %(seat)s")
    third = page.locator('.seat[data-seat="3"]')
    expect(third).to_have_accessible_name("Seat 3: \u2068%(seat)s $& {0}\u2069, stack 1,000.")
    page.locator('.seat[data-seat="1"]').click()
    expect(page.locator(".guest-card bdi")).to_have_text(markup)
    expect(page.locator("body :is(img:not(.qr), script, i:not(.commission i))")).to_have_count(0)


def test_a_second_tab_shares_the_seat_and_the_bets(salon):
    table = salon()
    first = table.page()
    second = first.context.new_page()
    second.goto(table.path)
    give_name(first, "Mei")
    expect(first.locator(".seat[data-mine]")).to_have_attribute("data-seat", "6")
    first.locator(".spot.player").click()
    table.watcher.next("bets")

    # This tab was opened before she had a name, and still asks for one.
    give_name(second, "Mei")
    second.locator("body[data-seated] .spot.player").click()
    assert table.watcher.next("bets")["seat"] == 6
    for page in (first, second):
        expect(page.locator(".spot.player .own")).to_have_text("10")
    second.close()
    assert [(entry["seat"], entry["away"]) for entry in table.truth["seats"]] == [(6, False)]


def test_a_guest_who_loses_everything_takes_a_fresh_stack(salon):
    table = salon(BANKER_NATURAL * 2, stack=5)
    page = table.page(table.guest("Mei", 1), PHONE)
    page.locator(".spot.player").tap()
    table.watcher.next("bets")
    expect(button(page, "fresh")).to_have_count(0)
    button(page, "ready").tap()
    button(page, "fresh").tap()
    expect(own_stack(page)).to_have_text("5")
    expect(page.locator(".rack")).to_be_visible()
    page.locator(".seat[data-mine]").tap()
    expect(page.locator("[data-fact=net]:visible")).to_have_text("−5")


def test_a_guest_sits_out_changes_name_and_stands_up_with_her_stack(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE)
    page.locator(".spot.player").tap()
    from_menu(page, "Sit out")
    expect(page.locator(".seat[data-mine] .status")).to_have_text("Sitting out")
    in_menu(page, "Change my name").tap()
    give_name(page, "May")
    expect(page.locator("body[data-online] .seat[data-mine] bdi")).to_have_text("May")
    from_menu(page, "Stand up")
    expect(button(page, "sit")).to_have_text("Take a seat")
    expect(page.locator(".toast")).to_be_empty()
    from_menu(page, "My hands")
    expect(own_stack(page)).to_have_text("1,000")


def test_a_table_that_closes_says_so(salon, visit):
    visit.excuse("status of 410")
    table = salon(name="Salon 9")
    page = table.page(table.guest("Mei", 1))
    table.change(closed=True)
    expect(page.get_by_role("heading", name="Salon 9 is closed")).to_be_visible()


def test_the_lobby_keeps_a_tables_limits_faces_cards_and_streak_fresh(salon, visit):
    table = salon(PLAYER_NATURAL * 2 + BANKER_NATURAL * 2, minimum=25, maximum=2500)
    mei = table.guest("Mei", 1)
    table.ready(mei)
    page = visit("/?page=999", PHONE, before=lambda page: page.clock.install())
    entry = page.locator(f'a[href="{table.path}"]')
    expect(entry).to_contain_text(re.compile(r"Bets 25–2,500.*9 seats free", re.DOTALL))
    expect(entry.locator(".streak i")).to_have_text(["P"])
    table.ready(mei)
    table.ready(mei)
    table.guest("Bo", 2)
    page.clock.run_for(5000)
    expect(entry.locator(".streak i")).to_have_text(["P", "P", "B"])
    expect(entry).to_contain_text("8 seats free")
    expect(entry.locator(".portrait")).to_have_count(2)
    assert cards_in(entry) == {"player": ["2S", "3D"], "banker": ["8H", "QC"]}
    entry.tap()
    expect_phase(page, "betting")


def test_a_private_link_moves_the_seat_and_bets_to_another_device_once(salon, visit):
    visit.excuse("status of 410")
    table = salon()
    mei = table.guest("Mei", 3)
    table.bet(mei, banker=25)
    desk = table.page(mei)
    from_menu(desk, "Move to another device")
    sheet = desk.locator("#move-sheet")
    expect(sheet).to_be_visible()
    link = sheet.locator("input").input_value()
    expect_code_of(link, sheet)

    phone = visit(link, PHONE)
    phone.get_by_role("button", name="Move to this device").tap(no_wait_after=True)
    # First, since it is shown for only a few seconds.
    expect(desk.get_by_text("Your seat and stacks have moved to another device.")).to_be_visible()
    expect(phone.locator(".seat[data-mine]")).to_have_attribute("data-seat", "3")
    expect(phone.locator(".spot.banker .own")).to_have_text("25")
    expect(desk.locator(".seat[data-mine]")).to_have_count(0)
    eventually(lambda: not table.truth["seats"][0]["away"])
    desk.goto(link)
    expect(desk.get_by_role("heading", name="This link is used up")).to_be_visible()
