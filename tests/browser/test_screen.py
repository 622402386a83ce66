"""A table on a TV."""

from playwright.sync_api import expect

from tests.rig.browser import SMALL_TV, TV, serious_faults
from tests.rig.crowd import crowded
from tests.rig.layout import layout_faults


def test_a_crowded_table_and_its_squeeze_fit_a_tv(salon, tmp_path):
    table, guests = crowded(salon, 500, commission_boxes=True)
    page, faults = table.screen(), []
    assert serious_faults(page) == []
    page.locator(".start").click()
    page.wait_for_function("() => document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")

    def measure(moment, shown):
        for width, height in (TV, SMALL_TV):
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(shown)).to_be_visible()
            if found := layout_faults(page, 0):
                faults.extend(f"{moment, width}: {fault}" for fault in found)
                page.screenshot(path=tmp_path / f"{moment}-{width}.png")

    measure("betting", ".ring")
    table.ready(*guests)
    by_tag = {guest.snapshot["you"]["tag"]: guest for guest in guests}
    for _ in range(6):
        offer = table.until(lambda truth: truth["squeeze"])["squeeze"]
        squeezer, side, index = by_tag[offer["tag"]], offer["side"], offer["index"]
        card = {"hand": 12, "side": side, "index": index}
        if (side, index) in [("player", 0), ("banker", 2)]:
            expect(page.locator(".hand")).to_have_attribute("data-held", f"{side}-{index}")
            squeezer.do("lift", **card)
            squeezer.send("bend", **card, edge="left", amount=0.6)
            measure(side, '.held .card[data-edge="left"]')
            expect(page.locator(".backs:visible")).to_have_count(40)
        squeezer.do("turn", **card)
    table.until("paying")
    measure("paying", ".places li:nth-child(3) .up")
    expect(page.locator(".places li:visible")).to_have_count(3)
    assert not faults, "\n".join(faults)


def test_a_tv_neither_keeps_its_browsers_guest_present_nor_says_sit_here(salon):
    table = salon()
    mei = table.guest("Mei", 1)
    page = table.page(mei)
    mei.close()
    with page.expect_websocket() as opened:
        page.goto(f"{table.path}screen/")
    assert opened.value.url.endswith(f"/ws{table.path}screen/")
    expect(page.locator('.seat[data-seat="1"][data-absent]')).to_be_visible()
    expect(page.locator(".seat[data-mine]")).to_have_count(0)
    assert table.truth["seats"][0]["away"]
    expect(page.locator(".seat[data-free] .medal:visible")).to_have_count(9)
    expect(page.locator(".seat .who:visible")).to_have_text(["Mei"])
