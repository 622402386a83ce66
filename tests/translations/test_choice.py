import json
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.hosting.browsing import Visitor
from tests.rig.browser import HOME_NETWORK, Visitors, launch
from tests.translations.catalogues import LANGUAGES, compiled

WORDS = {
    "en": ("Rules", None, "The smallest Banker bet here is 5."),
    "zh-hans": ("规则", "请下注。", "本桌押庄最低5。"),
    "zh-hant": ("規則", "請下注。", "本桌押莊下限為5。"),
}


@pytest.fixture(scope="module")
def slug(server):
    return server.open_table()


def browsers_catalogue(visitor):
    entries = re.search(r"newcatalog = (\{.*?\n  \});", visitor.get("/catalog.js").text, re.DOTALL)
    return json.loads(entries[1]) if entries else {}


def assert_speaks(language, visitor, slug, join):
    """On a page, in the browser's catalogue and on the socket."""
    link, call, refusal = WORDS[language]
    page = visitor.get("/").text
    assert f'<html lang="{language}">' in page
    assert f">{link}</a>" in page
    assert browsers_catalogue(visitor).get("Place your bets.") == call

    visitor.give_name("Mei")
    asks_for = {"Accept-Language": visitor.headers["Accept_Language"]}
    guest = join(slug, cookie=visitor.cookie, seat=1, **asks_for)
    answer = guest.ask("bet", hand=1, bets={"banker": 100})
    guest.do("leave")
    assert (answer["code"], answer["message"]) == ("below_minimum", refusal)


@pytest.mark.parametrize(
    ("asked", "language"),
    [
        *((asked, "zh-hans") for asked in ("zh", "zh-CN", "zh-SG", "zh-Hans-HK", "fr,zh;q=0.5")),
        *((asked, "zh-hant") for asked in ("zh-TW,zh;q=0.9", "zh-HK", "zh-MO", "zh-Hant-HK")),
        *((asked, "en") for asked in ("en-GB,zh;q=0.8", "fr", ";;=")),
    ],
)
def test_the_language_follows_the_browser(server, slug, join, asked, language):
    assert_speaks(language, Visitor(server.port, Accept_Language=asked), slug, join)


@pytest.mark.parametrize(
    ("asked", "chosen"), [("en", "zh-hans"), ("zh-CN", "zh-hant"), ("zh-TW", "en")]
)
def test_the_switch_overrides_the_browser(server, slug, join, asked, chosen):
    visitor = Visitor(server.port, Accept_Language=asked)
    form = "application/x-www-form-urlencoded"
    visitor.post("/language", f"language={chosen}&next=/", Content_Type=form)
    assert_speaks(chosen, visitor, slug, join)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_browsers_catalogue_holds_only_ours_and_no_proxy_may_share_it(server, language):
    visitor = Visitor(server.port, Accept_Language=language)
    assert browsers_catalogue(visitor).keys() == compiled(language, "djangojs").keys()
    assert "private" in visitor.get("/catalog.js").headers["Cache-Control"]


@pytest.mark.parametrize("path", ["/", "/rules/", "/drill/", "/tables/main/", "/tables/none/"])
def test_every_page_in_chinese_says_that_a_model_translated_it(server, path):
    visitor = Visitor(server.port)
    assert "语言模型" in visitor.get(path, Accept_Language="zh-CN").text
    assert "語言模型" in visitor.get(path, Accept_Language="zh-TW").text
    assert "language model" not in visitor.get(path).text


def test_a_guest_switches_language_at_the_table_and_the_hand_is_called_in_it(server, join):
    slug = server.open_table(cards="KS 4H QD 4C" + " 2S" * 6)
    mei = join(slug, "Mei", seat=1)
    name, _, value = next(c for c in mei.cookie.split("; ") if "csrf" not in c).partition("=")
    with sync_playwright() as playwright:
        visit = Visitors(launch(playwright), server)

        def as_mei(page):
            cookie = {"name": name, "value": value, "domain": HOME_NETWORK, "path": "/"}
            page.context.add_cookies([cookie])

        page = visit(f"/tables/{slug}/", before=as_mei)
        expect(page.locator(".said")).to_contain_text("Place your bets.", timeout=20_000)
        page.click("[data-open=menu]")
        page.click("summary:has(+ * form.language)")
        page.select_option("form.language select", "zh-hant")
        expect(page.locator(".said")).to_contain_text("請下注。", timeout=20_000)
        mei.do("ready", hand=1)
        expect(page.locator(".call")).to_contain_text("莊贏，8點對無點。", timeout=20_000)
        assert visit.complaints == []
