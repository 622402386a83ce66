import re

from playwright.sync_api import expect

from tests.rig.browser import PHONE, SMALL_TV
from tests.rig.salon import BOTH_DRAW, STILL, button, cards_in, from_menu, isolated
from tests.rig.senses import with_senses

HELD = ".held .card"
# How much of the card a finger crosses to bend it fully.
FULL_BEND = 0.8
# But for the seal, which is each shoe's own, and the ring, which follows the clock.
EVERYTHING = """() => [
    ...[...document.querySelectorAll("main, .announcer, .toast")].flatMap((part) =>
        part.outerHTML.replace(/Commitment \\w+|<span class="ring"[^<]*/g, "").split(/(?=<)/)),
    document.title, buzzes, bells,
]"""


def dealt_to_mei(salon):
    """Mei backs Player, and Bo has the shoe."""
    table = salon(BOTH_DRAW * 2, pace=STILL)
    bo, mei = table.guest("Bo", 1), table.guest("Mei", 2)
    table.bet(mei, player=25)
    table.ready(bo, mei)
    return table, mei, bo


def centre(page):
    """Of the held card, with the pulls across and up that bend it fully."""
    expect(page.locator(".held")).to_be_visible()
    box = page.locator(".held").bounding_box()
    x, y, width, height = (box[part] for part in ("x", "y", "width", "height"))
    return x + width / 2, y + height / 2, width * FULL_BEND, height * FULL_BEND


def expect_bend(page, edge, percent):
    expect(page.locator(HELD)).to_have_attribute("data-edge", edge)
    page.wait_for_function(
        "([card, fold]) => Math.round(card.dataset.bent * 60) === fold",
        arg=[page.locator(HELD).element_handle(), percent],
    )


class Fingers:
    """Real touches, which the browser may take for a scroll, a zoom or a selection."""

    def __init__(self, page):
        self._browser = page.context.new_cdp_session(page)

    def __call__(self, kind, *points):
        touches = [{"id": index, "x": x, "y": y} for index, (x, y) in enumerate(points)]
        self._browser.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
        )


def test_a_peel_from_a_side_or_a_corner_shows_on_every_screen_by_name_and_pips_first(salon):
    table, mei, bo = dealt_to_mei(salon)
    pages = hers, his, _ = table.page(mei), table.page(bo, PHONE), table.screen(SMALL_TV)
    table.until_squeeze()
    expect(his.locator(".aside")).to_have_text(f"{isolated('Mei')} squeezes for Player.")
    his.locator(".held").tap(force=True)
    hers.locator(".held").click(button="right")
    x, y, width, height = centre(hers)
    hers.mouse.move(x, y)
    hers.mouse.down()
    hers.mouse.move(x, y - height / 2, steps=4)
    for page in pages:
        expect_bend(page, "bottom", 30)
        expect(page.locator(f"{HELD} .face svg > path")).to_have_count(4)
        expect(page.locator(f"{HELD} .index").first).to_have_css("opacity", "0")
    hers.mouse.up()
    expect_bend(his, "bottom", 0)
    assert table.truth["cards"]["player"] == []

    hers.mouse.move(x, y)
    hers.mouse.down()
    hers.mouse.move(x - width * 0.44, y - width * 0.49, steps=4)
    for page in pages:
        expect_bend(page, "bottom", 30)
        expect(page.locator(HELD)).to_have_attribute("data-corner", "right")
    for page in pages[1:]:
        expect(page.locator(".squeezer:visible")).to_have_text(f"{isolated('Mei')}for Player")
        expect(page.locator(".help:visible")).to_have_text("An 8 or a 9 is the best start.")
    hers.mouse.up()

    hers.mouse.move(x, y)
    hers.mouse.down()
    hers.mouse.move(x + width * 1.1, y, steps=4)
    for page in pages:
        expect_bend(page, "left", 60)
        expect(page.locator(f"{HELD} .index").first).to_have_css("opacity", "1")
    hers.mouse.up()
    expect(his.locator(".hand .player .card").first).to_have_attribute("data-card", "4S")
    assert hers.evaluate("String(getSelection())") == ""


def test_a_squeeze_by_thumb_neither_scrolls_nor_selects_and_ignores_a_second_thumb(salon):
    table, mei, _ = dealt_to_mei(salon)
    page = table.page(mei, PHONE, moving=True)
    table.until_squeeze()
    x, y, _, height = centre(page)
    y += height / 2
    touch, before = Fingers(page), page.locator(".bar").bounding_box()
    touch("Start", (x, y))
    for share in (0.1, 0.2, 0.4, 0.5):
        touch("Move", (x, y - height * share))
    expect_bend(page, "bottom", 30)
    touch("Start", (x, y - height / 2), (x + 30, y - 40))
    touch("Move", (x, y - height * 0.75), (x + 30, y - 42))
    expect_bend(page, "bottom", 45)
    table.watcher.next("bend", edge="bottom", amount=0.75)
    assert table.truth["cards"]["player"] == []
    touch("Move", (x, y - height), (x + 30, y - 42))
    touch("End")
    table.watcher.next("card", card="4S")
    assert page.locator(".bar").bounding_box() == before
    assert page.evaluate("[scrollY, visualViewport.scale, String(getSelection())]") == [0, 1, ""]

    expect(page.locator(".hand")).to_have_attribute("data-held", "player-1")
    page.locator(".held").tap()
    expect(page.locator(".said")).to_have_text("Player shows 4.")
    assert cards_in(page.locator(".hand")) == {"player": ["4S", "JD"], "banker": [None, None]}


def test_no_face_is_in_a_frame_or_on_the_page_before_it_lifts(salon):
    table, mei, bo = dealt_to_mei(salon)
    frames = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))

    page = table.page(mei, before=listen)
    known = set()
    order = [("player", 0), ("player", 1), ("banker", 0), ("banker", 1), ("player", 2)]
    for (side, index), card in zip(order, ["4S", "JD", "3H", "TC", "2H"], strict=True):
        table.until_squeeze(side, index)
        expect(page.locator(".hand")).to_have_attribute("data-held", f"{side}-{index}")
        assert set(re.findall(r'"([2-9TJQKA][SHDC])"', "".join(frames) + page.content())) == known
        expect(page.locator(".card .face svg")).to_have_count(len(known))
        expect(page.locator(".hand .third .card")).to_have_count(int(index == 2))
        expect(page.locator(".board .mark")).to_have_count(0)
        if side == "player":
            page.keyboard.press("ArrowUp")
            expect(page.locator(f"{HELD} .index text").first).to_have_text(card[0])
            button(page, "turn").click()
        else:
            bo.do("turn", hand=1, side=side, index=index)
        table.watcher.next("card", card=card)
        known.add(card)


def test_pages_at_twin_shoes_are_alike_until_a_card_that_differs_is_face_up(salon):
    """With its last card, one shoe gives Mei a win and the other a loss."""
    tables = [
        salon(f"4S 3H JD TC 2H {last} " * 2, pace=STILL, name="Twin") for last in ("KD", "5D")
    ]
    mei = tables[0].guest("Mei", 1)
    guests = [mei, tables[1].same_guest(mei, 1)]
    pages = []
    for table, guest in zip(tables, guests, strict=True):
        pages.append(table.page(guest, PHONE, tips=True, before=with_senses))
        pages[-1].locator(".spot.player").tap()
        button(pages[-1], "ready").tap()
        table.watcher.next("closed")

    def all_that_shows(shown):
        for page in pages:
            expect(page.locator(shown)).to_be_attached()
        return [page.evaluate(EVERYTHING) for page in pages]

    for side, index in [("player", 0), ("banker", 1), ("player", 2), ("banker", 2)]:
        for table, guest in zip(tables, guests, strict=True):
            table.turn_until(guest, side, index)
        one, other = all_that_shows(f'[data-held="{side}-{index}"]')
        assert one == other
    assert "A 4, 5 or 6 wins for Banker." in str(one)
    assert "Banker had 3, so the rules give it a third card." in str(one)
    for table in tables:
        table.until("paying")
    won, lost = all_that_shows("[data-outcome=won]")
    assert ('class="plaque"' in str(won), 'class="plaque"' in str(lost)) == (True, False)


def test_a_pause_in_a_squeeze_is_said_on_every_screen(salon):
    table, mei, bo = dealt_to_mei(salon)
    table.until_squeeze()
    table.floor("pause")
    for page in (table.page(mei, PHONE), table.page(bo, PHONE), table.screen(SMALL_TV)):
        said = page.locator(".said")
        expect(said).to_have_text("The host has paused the table.")
        assert said.evaluate(
            "said => said.checkVisibility({ opacityProperty: true, visibilityProperty: true })"
        )
        expect(page.locator(".held, .veil").locator("visible=true")).to_have_count(0)


def test_a_lift_that_was_lost_with_the_line_is_made_again(salon, line, visit):
    visit.excuse("WebSocket connection")
    table, mei, _ = dealt_to_mei(salon)
    table.until_squeeze()
    page = table.page(mei, at=line)
    line.stall()
    page.keyboard.press("ArrowUp")
    line.cut()
    expect(page.locator(".offline")).to_be_visible()
    line.mend()
    expect(page.locator("body[data-online]")).to_be_attached()
    page.keyboard.press("ArrowUp")
    expect(page.locator(f"{HELD} .index text").first).to_have_text("4")


def test_a_guest_or_a_table_switches_the_squeeze_off(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE)
    from_menu(page, "Squeeze my cards")
    expect(button(page, "squeezes")).to_have_attribute("aria-pressed", "false")
    table.change(squeeze="off")
    expect(button(page, "squeezes")).to_have_count(0)
    table.change(squeeze="holder")
    page.keyboard.press("Escape")
    table.bet(mei, player=25)
    table.ready(mei)
    table.until(lambda truth: truth["cards"]["player"])
    expect(page.locator(".hand .card[data-card]")).to_have_count(1)
    expect(page.locator(".held")).to_be_hidden()
    table.until("paying")
    assert table.watcher.all("squeeze") == []


def test_the_space_bar_turns_the_card_wherever_tab_has_left_the_focus(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL)
    mei = table.guest("Mei", 1)
    page = table.page(mei)
    table.bet(mei, player=25)
    table.ready(mei)
    table.until_squeeze()
    expect(button(page, "turn")).to_be_visible()
    page.get_by_role("link", name="Lobby").focus()
    page.keyboard.press("Space")
    expect(page.locator('[data-held="player-1"]')).to_be_attached()

    page.get_by_role("button", name="Invite").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Space")
    expect(page.locator(".hand .side.player [data-card]")).to_have_count(2)

    page.get_by_role("button", name="Invite").focus()
    table.until_squeeze("banker")
    expect(page.locator('[data-held="banker-0"]')).to_be_attached()
    page.keyboard.press("Space")
    expect(page.locator('[data-held="banker-1"]')).to_be_attached()
    expect(page.locator("dialog[open]")).to_have_count(0)
