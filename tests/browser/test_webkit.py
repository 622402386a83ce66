from contextlib import suppress

import pytest
from selenium.webdriver import ActionChains

from tests.rig import layout
from tests.rig.browser import DESKTOP, PHONE
from tests.rig.crowd import crowded
from tests.rig.line import LASTING_404
from tests.rig.salon import cookies
from tests.rig.server import eventually
from tests.rig.webkit import webkit

# Selenium's own WebKitGTK class makes the deprecated call.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

# What each card looks like in a screenshot's own pixels.
LOOKS = """
const [png, selector, done] = arguments;
const image = new Image();
image.onload = () => {
    const canvas = Object.assign(document.createElement("canvas"), {
        width: innerWidth,
        height: innerHeight,
    }).getContext("2d");
    canvas.drawImage(image, 0, 0, innerWidth, innerHeight);
    done([...document.querySelectorAll(selector)].map((card) => {
        const { x, y, width, height } = card.getBoundingClientRect();
        const { data } = canvas.getImageData(x + 3, y + 3, width - 6, height - 6);
        const share = { ivory: 0, red: 0, black: 0, maroon: 0 };
        for (let at = 0; at < data.length; at += 4) {
            const [r, g, b] = data.subarray(at, at + 3);
            const colour = Math.min(r, g, b) > 160 ? "ivory"
                : Math.max(r, g, b) < 60 && Math.abs(r - g) < 12 ? "black"
                : r > 2 * g ? (r > 135 ? "red" : "maroon") : "other";
            share[colour] += 4 / data.length;
        }
        if (share.maroon > 0.08) return share.ivory > 0.24 && share.black > 0.005 ? "bent" : "back";
        if (share.ivory < 0.5) return "unseen";
        return share.red > 0.03 ? "red" : share.black > 0.03 ? "black" : "blank";
    }));
};
image.src = `data:image/png;base64,${png}`;
"""


@pytest.fixture(params=[DESKTOP, PHONE], ids=str)
def browser(request, tmp_path):
    with webkit(tmp_path, *request.param) as browser:
        yield browser


def test_a_hand_with_a_squeeze_plays_in_webkit_with_every_card_in_sight(
    salon, server, browser, tmp_path
):
    table, guests = crowded(salon, 500)
    browser.get(f"{server.url}/healthz")
    for cookie in cookies(guests[0]):
        browser.add_cookie({**cookie, "path": "/"})
    browser.get(server.url + table.path)
    browser.execute_script(
        "window.errors = []; addEventListener('error', ({ message }) => errors.push(message))"
    )

    def find(selector):
        return eventually(lambda: browser.find_elements("css selector", selector))[0]

    def expect_in_sight(name, selector, looks):
        def shown():
            # A screenshot is most of what this test costs.
            if len(browser.find_elements("css selector", selector)) != len(looks):
                return False
            if not looks:
                return True
            picture = browser.get_screenshot_as_base64()
            return browser.execute_async_script(LOOKS, picture, selector) == looks

        def faults():
            return browser.execute_script(f"const faults = {layout.measure()} return faults(24)")

        try:
            eventually(shown, 60)
            # Motion is on here, and what is still on its way may be passing over something.
            with suppress(AssertionError):
                eventually(lambda: not faults())
            assert faults() == []
        except AssertionError:
            browser.save_screenshot(tmp_path / f"{name}.png")
            raise

    find("[data-online]")
    expect_in_sight("betting", ".slot .card", [])
    table.ready(*guests[1:])
    find(".ready").click()
    find(".draw:not([hidden])").click()
    expect_in_sight("dealt", ".slot .card", ["back"] * 4)

    table.until_squeeze()
    held = find(".squeezing:not([hidden]) .held")
    lift = -int(held.rect["height"] * 0.48)
    ActionChains(browser).click_and_hold(held).move_by_offset(0, lift).perform()
    assert table.watcher.next("bend")["edge"] == "bottom"
    expect_in_sight("bent", ".held .card", ["bent"])
    ActionChains(browser).release().click(held).perform()
    table.watcher.next("card", card="2S")

    table.until("paying")
    expect_in_sight("paid", ".slot .card", ["black", "red", "red", "red", "black", "red"])
    assert browser.execute_script("return errors") == []


def test_in_webkit_a_failed_load_is_said_and_mended_and_a_second_visit_asks_for_no_file(
    salon, line, tmp_path
):
    address = f"http://127.0.0.1:{line.port}{salon().path}"
    with webkit(tmp_path, *PHONE) as browser:

        def find(selector):
            return eventually(lambda: browser.find_elements("css selector", selector))[0]

        line.answers = {r"/(start|dom)\.js$": LASTING_404}
        browser.get(address)
        assert find(".unloaded h2").text == "This page did not load"
        line.answers = {}
        find(".unloaded button").click()
        find("[data-online]")

        browser.get("about:blank")
        line.requests.clear()
        browser.get(address)
        find("[data-online]")
        assert len(line.requests) <= 3, line.requests
