"""What a visit asks for, and a page whose files do not come."""

import re

import pytest
from playwright.sync_api import expect

from tests.rig.browser import PHONE, SMALL_TV, serious_faults, with_a_stopped_clock
from tests.rig.line import BAD_GATEWAY, LASTING_404

GARBLED = (
    b"HTTP/1.1 200 OK\r\nContent-Type: text/javascript\r\nCache-Control: max-age=9999\r\n"
    b"Content-Length: 1\r\n\r\n{"
)
WATCH_FOR_THE_NOTICE = """(function look() {
    window.frames_seen = (window.frames_seen ?? 0) + 1;
    window.flashed ||= document.querySelector(".unloaded")?.checkVisibility();
    requestAnimationFrame(look);
})()"""


@pytest.fixture
def pages(salon, host):
    table, night = salon().path, host.night()
    host.open(None, night=night)
    places = [table, f"/nights/{night}/"]
    screens = [f"{place}screen/" for place in places]
    return [*places, *screens, "/", "/rules/", "/drill/", f"{table}shoes/1/"]


@pytest.fixture
def failing(visit, line):
    """The line, where what the browser says of a lost file is no fault."""
    visit.excuse("Failed to load resource")
    visit.excuse("Refused to")
    return line


def notice(page):
    return page.get_by_role("alert").filter(has_text="This page did not load")


def expect_started(page):
    expect(page.locator(".unloaded")).to_have_count(0)


def test_a_page_names_all_that_it_needs_and_a_second_visit_asks_for_none_of_it(pages, visit, line):
    page = visit("/healthz", at=line)
    for path in pages:
        named = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.goto(path).text())
        expect_started(page)
        used = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        used = {url[url.index("/static/") :] for url in used if url.endswith((".js", ".css"))}
        assert used == {file for file in named if file.endswith((".js", ".css"))}, path
    for path in pages:
        page.goto("about:blank")
        line.requests.clear()
        page.goto(path)
        expect_started(page)
        if path == pages[0]:
            expect(page.locator("body[data-online]")).to_be_attached()
            assert line.requests == [path, f"/ws{path}"]
        assert [asked for asked in line.requests if asked.startswith("/static/")] == [], path


def test_with_no_script_at_all_every_page_says_so(pages, visit, failing):
    failing.answers = {r"\.js": BAD_GATEWAY}
    page = visit("/healthz", PHONE, at=failing)
    for path in pages:
        page.goto(path)
        expect(notice(page)).to_be_in_viewport()
        expect(page.get_by_role("button")).to_have_text(["Try again"])
    assert serious_faults(page) == []


@pytest.mark.parametrize(
    ("files", "answer"),
    [
        (r"/dom\.js", LASTING_404),
        (r"/dom\.js", GARBLED),
        (r"/catalog\.js", LASTING_404),
        (r"\.css", LASTING_404),
        (r"\.(js|css)", LASTING_404),
    ],
    ids=["a module", "a garbled module", "the catalogue", "the stylesheet", "everything"],
)
def test_a_lost_file_is_said_and_one_tap_mends_it_though_the_failure_was_cached(
    salon, visit, failing, files, answer
):
    visit.excuse("Unexpected end of input")
    failing.answers = {files: answer}
    page = visit(path := salon().path, PHONE, at=failing, locale="zh-CN")
    expect(page.get_by_role("alert").first).to_be_in_viewport()
    assert f"/ws{path}" not in failing.requests
    failing.answers = {}
    page.get_by_role("button", name="重试").tap()
    expect(page.locator("body[data-online]")).to_be_attached()
    expect_started(page)
    assert page.url.endswith(path)
    page.reload()
    expect_started(page)


def test_a_slow_load_never_shows_the_notice(salon, visit, line):
    line.delays = {r"\.css": 0.2, r"/start\.js": 0.4, r"/catalog\.js": 0.6, r"/dom\.js": 0.8}
    page = salon().page(at=line, before=lambda page: page.add_init_script(WATCH_FOR_THE_NOTICE))
    assert page.evaluate("[frames_seen > 5, Boolean(flashed)]") == [True, False]


def test_a_tv_tries_again_by_itself_and_keeps_its_notice_while_the_house_is_away(
    salon, visit, failing
):
    failing.answers = {r"/dom\.js": BAD_GATEWAY}
    page = visit(f"{salon().path}screen/", SMALL_TV, at=failing, before=with_a_stopped_clock)
    expect(notice(page)).to_contain_text("This page did not load")
    failing.answers = {"": BAD_GATEWAY}
    with page.expect_response(page.url):
        page.clock.run_for(5000)
    expect(page.locator(".unloaded button:not([aria-busy])")).to_be_visible()
    failing.answers = {}
    page.clock.run_for(5000)
    expect(page.locator("body[data-online]")).to_be_attached()


def test_with_scripts_switched_off_the_rules_can_still_be_read(visit):
    page = visit("/rules/", java_script_enabled=False)
    expect(page.get_by_role("heading", level=1)).to_have_text("How to play")
