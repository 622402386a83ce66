"""A whole night, run from admin with nothing but a browser."""

import re

from playwright.sync_api import expect

from table.admin.tables import invitations
from table.views.qr import qr_code
from tests.rig.browser import (
    PHONE,
    SMALL_PHONE,
    SMALL_TV,
    TV,
    serious_faults,
)
from tests.rig.crowd import NAMES
from tests.rig.forger import Forger
from tests.rig.layout import layout_faults
from tests.rig.salon import button, cards_in, own_stack


def start_night(pit, name, heads):
    pit.get_by_role("link", name="Start a night").click()
    pit.get_by_label("How many guests?").fill(str(heads))
    pit.locator("[name=title]").fill(name)
    pit.locator("form summary").click()
    pit.locator("[name=pace]").fill("0")
    pit.locator("[name=betting_seconds]").fill("600")
    pit.get_by_role("button", name="Start the night").click()
    expect(pit.locator(".messagelist")).to_contain_text(f"{name} is open.")


def unfold(pit, address=None):
    if address:
        pit.goto(address)
    for fold in pit.locator(".glance summary").all():
        fold.click()


def confirm(pit, link, within=None, **typed):
    (within or pit).get_by_role("link", name=link).click()
    for field, value in typed.items():
        pit.locator(f"form.order [name={field}]").fill(value)
    pit.locator("form.order button").click()
    expect(pit.locator(".messagelist .success")).to_be_visible()


def scanned(image, encode):
    """The link that a QR code says that it holds, once its picture is seen to be that link's."""
    link = image.get_attribute("alt").removeprefix("QR code for ")
    expect(image).to_be_visible()
    assert image.get_attribute("src") == encode(link)
    return link


def sit(page, name):
    expect(page.locator("#name")).to_be_visible()
    page.wait_for_load_state()
    page.locator("#name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".seat[data-mine]")).to_be_attached()
    return page


def bet(page, side):
    page.locator(f".spot.{side}").tap()
    expect(page.locator(f".spot.{side}:not([data-unconfirmed]) .own .chip")).to_be_visible()


def play(hand, *bets):
    """Each of these guests backs a side with the minimum, and the hand is dealt."""
    for page, side in bets:
        expect(page.locator(".bar [data-fact=hand]")).to_have_text(f"hand {hand} · shoe 1")
        bet(page, side)
    for page, _ in bets:
        button(page, "ready").tap()


def history(page):
    return page.evaluate(
        "fetch(`/api/tables/${document.body.dataset.slug}/my-hands`).then((r) => r.json())"
    )


def signed(net):
    return f"{'+' if net > 0 else '−' if net else '±'}{abs(net) / 100:.2f}".removesuffix(".00")


def test_a_host_runs_a_night_of_three_tables_to_its_podium(visit, server):
    def phone(address):
        return visit(address, PHONE, reduced_motion="reduce")

    def by_code(code):
        page = phone("/")
        page.get_by_label("Have a code?").fill(code.lower())
        page.get_by_role("button", name="Go", exact=True).tap()
        return page

    pit = visit.as_host()
    start_night(pit, "Gala", 25)
    expect(pit.locator(".glance")).to_have_count(3)
    night, first = pit.url, pit.locator(".glance").first
    unfold(pit)
    night_tv = visit(pit.get_by_role("link", name="Open the TV").get_attribute("href"), SMALL_TV)
    table_tv = visit(
        first.get_by_role("link", name="TV", exact=True).get_attribute("href"), SMALL_TV
    )

    door = phone(scanned(night_tv.locator(".way-in img"), qr_code))
    assert serious_faults(door) == []
    mei = sit(door, "Mei")
    sam = sit(by_code(night_tv.locator(".way-in strong").inner_text()), "Sam")
    pit.locator(".glance").nth(1).get_by_role("link", name="QR card").click()
    bo = sit(phone(scanned(pit.locator(".invitation img"), invitations.qr_code)), "Bo")
    unfold(pit, night)
    pit.locator(".glance").nth(2).get_by_role("link", name="QR card").click()
    jo = sit(by_code(pit.locator(".invitation .code").inner_text()), "Jo")
    unfold(pit, night)
    expect(pit.locator(".seated")).to_have_text(
        [re.compile("Mei|Sam"), re.compile("Bo"), re.compile("Jo")]
    )
    expect(night_tv.locator(".arrivals bdi")).to_have_text(["Mei", "Sam", "Bo", "Jo"])

    pit.get_by_role("button", name="Pause all").click()
    for page in (mei, bo, jo, table_tv):
        expect(page.locator(".said")).to_have_text("The host has paused the table.")
    expect(button(mei, "ready")).to_be_disabled()
    pit.get_by_role("button", name="Resume all").click()
    expect(button(mei, "ready")).to_be_enabled()

    unfold(pit, night)
    pit.locator(".seated").get_by_text("Mei").click()
    confirm(pit, "Give chips…", chips="250", reason="A birthday")
    expect(mei.locator(".toast")).to_have_text("The host has given you 250.")
    expect(own_stack(mei)).to_have_text("1,250")
    expect(mei.locator(".bar [data-fact=net]")).to_have_text("±0")

    bet(mei, "banker")
    expect(own_stack(mei)).to_have_text("1,245")
    unfold(pit, night)
    confirm(pit, "Void hand…", first, reason="A spilled drink")
    expect(own_stack(mei)).to_have_text("1,250")
    expect(mei.locator(".spot .chip")).to_have_count(0)
    expect(table_tv.locator(".said")).to_contain_text("void")

    visit.excuse("403 (Forbidden)")
    unfold(pit, night)
    pit.locator(".seated").get_by_text("Sam").click()
    confirm(pit, "Ban…", reason="Heckling")
    expect(sam.get_by_role("heading", name="The host has asked you to leave.")).to_be_visible()
    expect(table_tv.locator(".seat:not([data-free])")).to_have_count(1)
    sam.close()

    play(2, (mei, "player"))
    expect(mei.locator(".bar [data-fact=hand]")).to_have_text("hand 3 · shoe 1")
    mei.locator(".seat[data-mine]").tap()
    expect(mei.locator("#hands-sheet li")).to_have_count(1)
    seen = cards_in(mei.locator("#hands-sheet li"))
    mei.keyboard.press("Escape")
    unfold(pit, night)
    first.get_by_role("link", name="Hands").click()
    pit.locator("#result_list tbody a").first.click()
    (disputed,) = history(mei)["hands"]
    assert seen == {side: disputed[side] for side in seen}
    for index, cards in enumerate(seen.values()):
        faces = [c[0].replace("T", "10") + "♠♥♦♣"["SHDC".index(c[1])] for c in cards]
        expect(pit.locator(".sides > span").nth(index)).to_contain_text(" ".join(faces))
    expect(pit.locator(".rulings li").first).to_be_visible()
    row = pit.locator(".amounts tbody tr")
    expect(row).to_contain_text(re.compile(r"Mei.*1,250.*Player", re.S))
    expect(row.locator(".after")).to_contain_text(own_stack(mei).inner_text())

    before = {page: history(page)["net"] for page in (mei, bo, jo)}
    unfold(pit, night)
    confirm(pit, "Start a tournament…", hands="2", stack="500", final_seats="", secret_hands="")
    for page in (mei, bo, jo):
        expect(own_stack(page)).to_have_text("500")
    for page in (mei, bo, jo, table_tv):
        expect(page.locator(".hands-left")).to_have_text("2 hands left")
    jo.set_viewport_size({"width": SMALL_PHONE[0], "height": SMALL_PHONE[1]})
    expect(jo.locator(".toast")).to_be_empty()
    assert layout_faults(jo, 44) == []
    for page, hand, side in [(mei, 3, "banker"), (bo, 1, "player")]:
        play(hand, (page, side))
        expect(page.locator(".hands-left")).to_have_text("1 hand left")
        play(hand + 1, (page, side))
        expect(page.locator(".aside")).to_have_text("The podium comes when every table is done.")
    expect(night_tv.locator(".where h2")).to_have_text("Table 3")
    expect(night_tv.locator(".night-tables b")).to_have_text(["Table finished"] * 2)
    expect(night_tv.locator(".podium")).to_have_count(0)
    button(jo, "ready").tap()
    expect(jo.locator(".toast")).to_have_text("You forfeit 5: every hand needs the minimum.")
    play(2, (jo, "player"))

    expect(mei.locator("#standings-sheet .podium")).to_be_visible()
    nets = {
        name: history(page)["net"] - before[page]
        for name, page in {"Mei": mei, "Bo": bo, "Jo": jo}.items()
    }
    nets["Jo"] -= 500
    for page in (mei, table_tv, night_tv):
        expect(page.locator(".podium bdi:visible")).to_have_count(3)
        for name, net in nets.items():
            place = 1 + sum(other > net for other in nets.values())
            step = page.locator(f'.podium [data-place="{place}"]')
            expect(step).to_contain_text(name)
            expect(step.locator(".step b")).to_have_text(signed(net))
        assert serious_faults(page) == []
    for page in (table_tv, night_tv):
        page.locator(".start").click()
        assert layout_faults(page, 0) == []

    audit = server.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


def test_a_guest_who_looks_in_at_another_table_is_shown_the_way_back(visit):
    pit = visit.as_host()
    start_night(pit, "Wander", 20)
    mei = sit(visit("/tables/wander-1/", SMALL_PHONE), "Mei")
    other = visit("/tables/wander-2/", SMALL_PHONE, storage_state=mei.context.storage_state())
    expect(other.locator(".my-line p")).to_have_text("Your seat is at another table.")
    assert layout_faults(other, 44) == []
    button(other, "sit").tap()
    expect(own_stack(other)).to_have_text("1,000")
    expect(other.get_by_role("link", name="Go there")).to_be_hidden()
    expect(mei.locator(".toast")).to_have_text("You and your stack have moved to another table.")
    mei.get_by_role("link", name="Go there").tap()
    expect(mei).to_have_url(other.url)
    expect(mei.locator(".seat[data-mine]")).to_be_attached()


def test_a_nights_tv_has_room_for_a_long_title_and_long_names_in_every_scene(visit):
    start_night(visit.as_host(), "Crush", 80)
    rows = [
        {"place": place, "tag": place, "name": name, "net": 1_234_575 - place * 50_000}
        | {"namesake": True, "finalist": place <= 10}
        for place, name in enumerate(NAMES * 6, 1)
    ]
    forger = Forger(night={"name": "Wide " * 12}, standings={"rows": rows})
    page = visit("/nights/crush/screen/", TV, before=forger.intercept)
    page.locator(".start").click()
    page.wait_for_function("() => document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")
    podium = [{"place": row["place"], "count": 1, "guests": [row]} for row in rows[:3]]
    waits = {"step": 3, "at": 0, "every_ms": None}
    for scene, tournament, shown in [
        ("before", None, (".arrivals li", 60)),
        ("table", {"final_seats": 10}, (".field li", 10)),
        ("interval", {"final_seats": 10, "awaits_final": True}, (".interval li", 10)),
        ("podium", {"finished": True, "unveiling": waits}, (".podium bdi", 3)),
        ("awards", {"finished": True}, (".podium bdi", 3)),
    ]:
        leaders = {"count": 22, "rows": rows[:12], "podium": podium, "tournament": tournament}
        forger.repeat("night", leaders=leaders)
        expect(page.locator("body")).to_have_attribute("data-scene", scene)
        if tournament:
            forger.repeat("standings", rows=rows[12:22], skip=12)
        expect(page.locator(shown[0])).to_have_count(shown[1])
        for width, height in (TV, SMALL_TV):
            page.set_viewport_size({"width": width, "height": height})
            assert layout_faults(page, 0) == [], scene
    cut_short = "names => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert page.locator(".podium bdi").evaluate_all(cut_short) == 0


def test_a_guest_with_a_new_browser_comes_by_the_nights_link_to_their_old_seat(visit):
    pit = visit.as_host()
    start_night(pit, "Lost", 20)
    old = sit(visit("/tables/lost-2/", PHONE), "Ottoline")
    bet(old, "banker")
    old.close()
    expect(pit.locator(".seated li", has_text="Ottoline")).to_contain_text("away")

    new = visit("/nights/lost/", PHONE)
    new.wait_for_load_state()
    new.locator("#name").fill("Ottoline")
    new.keyboard.press("Enter")
    new.locator(".choices button", has_text="I am").tap()
    pit.locator(".claim", has_text="Ottoline").get_by_role("button", name="Approve").click()
    expect(new.locator(".seat[data-mine]")).to_be_attached()
    expect(own_stack(new)).to_have_text("995")
    assert new.url.endswith("/tables/lost-2/")


def test_a_nights_tv_takes_up_a_new_name_and_loads_a_new_release_once(visit):
    start_night(visit.as_host(), "Long", 10)
    forger = Forger()
    page = visit("/nights/long/screen/", TV, before=forger.intercept)
    expect(page.locator(".arrivals h2")).to_have_text("Be the first to take a seat")
    assert forger.latest["night"]["build"] == page.locator("body").get_attribute("data-build")
    loads = []
    page.on("load", lambda _: loads.append(page.url))
    with page.expect_event("load"):
        forger.repeat("night", build="next", name="Longer")
    expect(page.locator("h1")).to_have_text("Longer")
    forger.repeat("night", name="Longest")
    expect(page.locator("h1")).to_have_text("Longest")
    assert len(loads) == 1
