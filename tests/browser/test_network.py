"""Weight, sleep, lost connections and upgrades."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.rig.browser import HIDE, PHONE, with_a_stopped_clock
from tests.rig.salon import BOTH_DRAW, STILL, button, expect_phase, staked
from tests.rig.server import ROOT, Server


@pytest.fixture(autouse=True)
def _a_failed_socket_is_no_fault_here(visit):
    visit.excuse("WebSocket connection")


def play(table, guest, hands):
    for _ in range(hands):
        table.bet(guest, banker=5)
        table.ready(guest)


def expect_the_truth(page, table):
    truth = table.truth
    expect(page.locator(".bar [data-fact=hand]")).to_have_text(f"hand {truth['hand']} · shoe 1")
    counts = [str(truth["roads"]["counts"][winner]) for winner in ("banker", "player", "tie")]
    expect(page.locator(".board .count:visible")).to_contain_text(counts)
    expect(page.locator(".board .mark")).to_have_count(len(truth["roads"]["big"]) or 1)
    expect(page.locator("body[data-online]")).to_be_attached()
    expect(page.locator(".offline:visible, [data-serving], .winnings, .glove")).to_have_count(0)


def test_the_first_load_is_at_most_200_kb_on_the_wire(salon, line):
    table = salon()
    bo = table.guest("Bo", 2)
    for _ in range(65):
        table.ready(bo)
    page = table.page(size=PHONE, at=line, locale="zh-TW")
    page.wait_for_load_state("networkidle")
    print(f"{line.received:,} bytes, with headers and a snapshot late in a shoe")
    assert 50_000 < line.received <= 200_000


def test_a_phone_that_slept_with_a_dead_socket_is_true_within_a_second(salon, line):
    table = salon()
    bo = table.guest("Bo", 2)
    page = table.page(table.guest("Mei"), PHONE, at=line, before=with_a_stopped_clock)
    line.die()
    play(table, bo, 3)
    # No timer runs and no event comes, but the time moves on.
    page.clock.set_system_time(1000 + 60)
    page.clock.run_for(500)
    expect_the_truth(page, table)


@pytest.mark.parametrize("socket", ["alive", "dead", "dead after one stale frame"])
def test_a_tab_hidden_for_ten_hands_is_true_within_a_second(salon, line, socket):
    table = salon()
    bo = table.guest("Bo", 2)

    def prepare(page):
        with_a_stopped_clock(page)
        page.add_init_script(
            "WebSocket = class extends WebSocket { constructor(url) { window.ws = super(url); } }"
        )

    page = table.page(table.guest("Mei"), PHONE, at=line, before=prepare, moving=True)
    page.evaluate(HIDE, True)
    if socket != "alive":
        line.die()
    play(table, bo, 10)
    page.evaluate(HIDE, False)
    if socket == "dead after one stale frame":
        # What had reached the phone before it froze is handed over as it thaws.
        page.clock.run_for(5)
        stale = '[{"type": "heartbeat", "latest": 0, "watchers": 1}]'
        page.evaluate("data => ws.dispatchEvent(new MessageEvent('message', { data }))", stale)
    page.clock.run_for(700)
    expect_the_truth(page, table)


def test_a_lost_connection_is_said_and_only_the_latest_wish_is_sent_again(salon, line):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE, at=line)
    spot = page.locator(".spot.banker")
    spot.tap()
    expect(staked(page)).to_have_text("5B")
    line.stall()
    spot.click(click_count=3)
    line.cut()
    expect(page.get_by_role("alert").filter(has_text="The connection is lost")).to_be_visible()
    expect(spot).to_have_accessible_name(
        "Banker, 1 to 1 less 5%, 10 wins 9.50. Yours: 20, not placed yet."
    )
    expect(spot.locator(".own")).to_have_css("outline-style", "dashed")
    expect(staked(page)).to_have_text("5B")
    expect(spot).to_be_disabled()
    line.mend()
    expect(staked(page)).to_have_text("20B")
    expect(page.locator(".offline")).to_be_hidden()
    table.watcher.sync()
    assert [event["bets"]["banker"] for event in table.watcher.all("bets")] == [500, 2000]


def test_a_bet_that_never_arrived_is_not_carried_into_the_next_hand(salon, line):
    table = salon()
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE, at=line, before=with_a_stopped_clock)
    line.die()
    page.locator(".spot.banker").tap()
    table.ready(mei)
    # Nothing says that the socket is dead but its silence.
    page.clock.run_for(9500)
    expect(page.locator(".toast")).to_contain_text("before your last change was confirmed")
    expect(page.locator(".own .chip")).to_have_count(0)
    assert table.bets_at(1) == {}


def test_a_table_that_never_answers_says_so_and_its_menu_does_no_harm(salon, line, visit):
    line.stall()
    page = visit(salon().path, PHONE, at=line, before=with_a_stopped_clock)
    page.get_by_role("button", name="Menu").tap()
    for control in page.locator("#menu-sheet [data-do]").all():
        control.dispatch_event("click")
    page.keyboard.press("Escape")
    page.clock.run_for(10_500)
    expect(page.locator("p.offline")).to_be_visible()
    line.mend()
    expect_phase(page, "betting")


@pytest.fixture
def next_release(server, tmp_path):
    """A copy of the project with one more file, serving the same database."""
    for name in ("casino", "table", "static", "templates"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    command = (sys.executable, shutil.copy(ROOT / "manage.py", tmp_path))
    (tmp_path / "static" / "news.txt").write_text("A new release")
    address = (server.data / "address").read_bytes()
    with Server(server.data, command=command) as upgraded:
        (server.data / "address").write_bytes(address)
        yield upgraded


def test_a_tab_reloads_itself_after_an_upgrade_but_only_between_hands(salon, line, next_release):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    mei = table.guest("Mei", 1)
    page = table.page(mei, at=line)
    old = page.locator("body").get_attribute("data-build")
    table.bet(mei, player=25)
    table.ready(mei)
    line.server = next_release
    line.cut()
    expect(page.locator("body:not([data-online])")).to_be_attached()
    line.mend()
    expect(page.locator("body[data-online]")).to_be_attached()
    button(page, "draw").click()
    table.watcher.next("dealt")
    table.until("paying")
    expect_phase(page, "paying")
    assert page.locator("body").get_attribute("data-build") == old
    table.until("betting")
    expect(page.locator(f'body[data-online]:not([data-build="{old}"])')).to_be_attached()
    expect(page.locator(".seat[data-mine]")).to_contain_text("975")
    new = page.locator("body").get_attribute("data-build")
    files = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert {file.split("/")[4] for file in files if "/static/" in file} == {new}


def test_a_tab_too_many_says_so_and_joins_once_another_closes(salon, join):
    table = salon()
    mei = table.guest("Mei", 3)
    tabs = [join(table.slug, cookie=mei.cookie) for _ in range(14)]
    page = table.page(mei, PHONE)
    extra = page.context.new_page()
    with_a_stopped_clock(extra)
    extra.goto(page.url)
    expect(extra.locator(".offline")).to_have_text(
        "You have too many tabs open. Close one to play here."
    )
    extra.clock.run_for(1000)
    expect(extra.locator(".offline")).to_be_visible()
    tabs[0].close()
    mei.sync()
    extra.clock.run_for(7100)
    expect(extra.locator(".offline")).to_be_hidden()
