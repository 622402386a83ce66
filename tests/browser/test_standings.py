"""Standings are pushed to a phone and to both TVs, which never ask for them over HTTP."""

import pytest
from playwright.sync_api import expect

from tests.rig.browser import HIDE, PHONE, SMALL_PHONE, TV, serious_faults, with_a_stopped_clock
from tests.rig.felt import TIE
from tests.rig.forger import Forger
from tests.rig.salon import BANKER_NATURAL, from_menu

UNREACHABLE = "The standings cannot be reached."


@pytest.fixture
def night(host):
    return host.night()


def test_every_screen_hears_of_another_table_after_a_lost_line_a_sleep_and_a_reload(
    salon, night, visit, line, host
):
    visit.excuse("WebSocket connection")
    here, there = salon(night=night), salon(BANKER_NATURAL * 5, night=night)
    bo, asked = there.guest("Bo", 1), []
    phone = here.page(here.guest("Mei", 1), PHONE, at=line)
    screens = [phone, here.screen(at=line), visit(f"/nights/{night}/screen/", TV, at=line)]
    for page in screens:
        page.on("request", lambda request: asked.append(request.url))
    from_menu(phone, "Standings")

    def bo_wins():
        there.bet(bo, banker=20)
        there.ready(bo)

    def expect_bo_on(net):
        for page in screens:
            expect(page.locator(".places li").first).to_have_text(f"1Bo{net}")

    bo_wins()
    expect_bo_on("+19")

    line.cut()
    expect(phone.get_by_text(UNREACHABLE)).to_be_visible()
    expect(screens[2].locator(".offline")).to_be_visible()
    bo_wins()
    line.mend()
    expect_bo_on("+38")
    expect(phone.get_by_text(UNREACHABLE)).to_be_hidden()
    expect(screens[2].locator(".offline")).to_be_hidden()

    line.die()
    bo_wins()
    for page in screens:
        page.evaluate(HIDE, False)
    expect_bo_on("+57")

    for page in screens:
        page.reload()
    expect(phone.locator("body[data-online]")).to_be_attached()
    from_menu(phone, "Standings")
    expect_bo_on("+57")
    host.run(f"people.erase(order, Guest.objects.get(pk={bo.snapshot['you']['tag']}))")
    for page in screens:
        expect(page.locator(".places li")).to_have_text(["1Mei±0"])
    assert [url for url in asked if url.endswith("/standings")] == []


def test_a_phone_pages_through_a_long_night_and_keeps_its_own_row_in_sight(salon, night, host):
    tables = [salon(night=night) for _ in range(6)]
    host.run(
        "from table.play.house import guests; from table.play.nights import night_seats\n"
        f"for n in range(55): night_seats.seat_arrival(Night.objects.get(slug={night!r}), "
        "guests.welcome(f'Guest {n}')[0])"
    )
    last = tables[-1]
    taken = {entry["seat"] for entry in last.truth["seats"]}
    page = last.page(last.guest("Mei", min({1, 2, 3, 10, 11} - taken)), SMALL_PHONE)
    from_menu(page, "Standings")
    rows, own = page.locator(".places:not(.own) li"), page.locator(".places [aria-current]")
    expect(rows).to_have_count(50)
    expect(own).to_have_text("1Mei±0")
    expect(own).to_be_in_viewport()
    assert serious_faults(page) == []

    page.get_by_role("button", name="Lower").dblclick()
    expect(page.locator(".pager span")).to_have_text("51 to 56 of 56")
    expect(rows).to_have_count(6)
    expect(own).to_have_count(1)
    expect(page.get_by_role("button", name="Lower")).to_be_disabled()
    page.get_by_role("button", name="Higher").tap()
    expect(rows).to_have_count(50)


def test_a_sheet_that_is_sent_nothing_says_so_until_it_is(salon):
    table, forger = salon(), Forger(standings=None)

    def before(page):
        with_a_stopped_clock(page)
        forger.intercept(page)

    page = table.page(table.guest("Mei", 1), PHONE, before=before)
    from_menu(page, "Standings")
    expect(page.get_by_text(UNREACHABLE)).to_be_hidden()
    page.clock.run_for(3000)
    expect(page.get_by_text(UNREACHABLE)).to_be_visible()
    while "standings" not in forger.latest:
        page.wait_for_timeout(50)
    forger.repeat("standings")
    expect(page.locator(".places li")).to_have_count(1)
    expect(page.get_by_text(UNREACHABLE)).to_be_hidden()


def test_a_nights_tv_that_cuts_to_another_table_shows_that_tables_roads(salon, night, visit, host):
    tables = [salon(cards, night=night) for cards in (BANKER_NATURAL * 2, TIE * 2)]
    for table in tables:
        guest = table.guest("Mei", 1)
        table.bet(guest, banker=20)
        table.ready(guest)
    tv, tallies = visit(f"/nights/{night}/screen/", TV), set()
    for table in tables:
        host.run(
            "from table.play.pit import staging\n"
            f"row = Table.objects.get(slug={table.slug!r}); staging.pin(order, row.night, row)"
        )
        expect(tv.locator(".where h2")).to_have_text(table.truth["table"]["name"])
        tallies.add(tv.locator(".board .counts").inner_text())
    assert len(tallies) == 2
