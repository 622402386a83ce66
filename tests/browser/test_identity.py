"""One guest stays one guest, whatever answers are lost, and two are never taken for one."""

from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.rig.browser import PHONE
from tests.rig.client import post
from tests.rig.salon import button, from_menu


def lose_the_first_answer(page, pattern):
    """The server acts on the request, and the browser hears nothing."""

    def lose(route):
        asked = route.request
        if asked.method != "POST":
            return route.continue_()
        headers = {**asked.all_headers(), "host": asked.url.split("/")[2]}
        headers["cookie"] = "; ".join(f"{c['name']}={c['value']}" for c in page.context.cookies())
        direct = HTTPConnection("127.0.0.1", urlsplit(asked.url).port)
        with closing(direct):
            direct.request("POST", urlsplit(asked.url).path, asked.post_data, headers)
            assert direct.getresponse().status < 400
        route.abort("aborted")
        return page.unroute(pattern)

    page.route(pattern, lose)


def test_a_second_tap_moves_the_guest_and_the_check_does_not_deny_their_part(salon, server, visit):
    table = salon()
    mei = table.guest("Mei", 3)
    mei.do("contribute", shoe=1, entropy="ab" * 32)
    link = urlsplit(post(server, f"/api{table.path}move", mei.cookie)["link"]).path
    phone = visit(link, PHONE)
    lose_the_first_answer(phone, "**/move/*/")
    move = phone.get_by_role("button", name="Move to this device")
    with phone.expect_event("requestfailed"):
        move.tap()
    move.tap()
    expect(phone.locator(".seat[data-mine]")).to_have_attribute("data-seat", "3")

    from_menu(phone, "Check the shoe")
    said, elsewhere = phone.locator(".seal"), "If you sat down on another device"
    expect(said).to_contain_text(f"The table takes one contribution from each guest. {elsewhere}")
    phone.keyboard.press("Escape")
    button(phone, "ready").tap()
    expect(phone.locator(".bar [data-fact=hand]")).to_have_text("hand 2 · shoe 1")
    from_menu(phone, "Check the shoe")
    expect(said).to_contain_text("Contributions from guests: 1. ")
    expect(said).to_contain_text(f"This browser remembers adding none. {elsewhere}")


def test_a_first_name_whose_answer_was_lost_makes_one_guest(salon, server):
    page = salon().page(size=PHONE)
    lose_the_first_answer(page, "**/api/guest")
    page.get_by_label("Your name").fill("Only Once")
    page.keyboard.press("Enter")
    expect(page.locator("#welcome-sheet .error")).to_contain_text("cannot be reached")
    page.keyboard.press("Enter")
    expect(page.locator(".seat[data-mine]")).to_contain_text("Only Once")
    assert server.sql("SELECT count(*) FROM table_guest WHERE name = 'Only Once'") == [(1,)]


def test_a_contribution_whose_answer_was_lost_is_still_known_as_this_browsers(salon):
    def deaf_to_ok_until_reloaded(page):
        page.add_init_script(
            """const { parse } = JSON;
            if (performance.getEntriesByType("navigation")[0].type !== "reload")
                JSON.parse = (text) => {
                    const read = parse(text);
                    if (!read?.some?.((one) => one?.type === "ok")) return read;
                    window.answerLost = true;
                    return read.filter((one) => one.type !== "ok");
                };"""
        )

    table = salon()
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE, before=deaf_to_ok_until_reloaded)
    page.wait_for_function("() => window.answerLost")
    table.ready(mei)
    page.reload()
    from_menu(page, "Check the shoe")
    expect(page.locator(".seal")).to_contain_text("Contributions from guests: 1, with yours.")


def test_names_that_look_alike_each_have_a_number(salon):
    table = salon()
    names = {1: "Sam", 2: "Sa\xadm", 3: "S\u0430m", 5: "Sal"}
    guests = [table.guest(name, seat) for seat, name in names.items()]
    page = table.page(guests[0], PHONE)
    numbers = [f"#{guest.snapshot['you']['tag']}" for guest in guests[:3]]
    expect(page.locator(".seat .who small")).to_have_text(numbers)
