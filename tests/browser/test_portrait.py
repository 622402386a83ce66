"""Changing my portrait."""

from playwright.sync_api import expect

from tests.rig.browser import SMALL_PHONE, serious_faults, with_routing


def test_a_portrait_is_changed_feature_by_feature_and_kept_only_once_saved(salon, host):
    table = salon()
    vera = table.guest("Vera")
    host.run("Guest.objects.filter(name='Vera').update(portrait=0)")
    vera.do("sit", seat=1)
    page = table.page(vera, SMALL_PHONE, before=with_routing)
    sheet = page.get_by_role("dialog", name="My portrait")
    opener = page.locator("#menu-sheet").get_by_text("Change my portrait")
    place, save = (
        sheet.locator(".easel").get_by_role("status"),
        sheet.get_by_role("button", name="Save"),
    )

    opener.dispatch_event("click")
    sheet.get_by_role("button", name="Surprise me").press("Enter")
    page.keyboard.press("Escape")
    opener.dispatch_event("click")
    expect(place).to_have_text("Hair: 1 of 16")
    expect(save).to_be_in_viewport(ratio=1)
    assert serious_faults(page) == []

    sheet.get_by_role("button", name="Previous").tap()
    sheet.get_by_role("radio", name="Skin").tap()
    for _ in range(2):
        sheet.get_by_role("button", name="Next").tap()
    expect(place).to_have_text("Skin: 3 of 8")
    sheet.get_by_role("radio", name="Mint").tap()
    expect(sheet.locator(".portrait")).to_have_attribute("data-tint", "4")

    page.route("**/api/guest/portrait", lambda route: route.fulfill(body="A proxy's page"), times=1)
    save.press("Enter")
    expect(sheet.get_by_role("alert")).to_contain_text("cannot be reached")
    save.press("Enter")
    expect(sheet).to_be_hidden()
    assert table.truth["seats"][0]["portrait"] == 0xF24
    opener.dispatch_event("click")
    expect(place).to_have_text("Skin: 3 of 8")
