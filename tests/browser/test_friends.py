"""Friends start their own night, play it to a champion, and come back as a club."""

import re

from playwright.sync_api import expect

from tests.browser.test_a_night import bet, sit
from tests.rig.browser import PHONE, SMALL_PHONE, SMALL_TV, serious_faults
from tests.rig.layout import layout_faults
from tests.rig.salon import TAUGHT, button, own_stack


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.press("Enter")


def play(*pages):
    for page in pages:
        button(page, "ready").tap()


def test_three_friends_play_a_final_with_secret_bets_and_found_a_club(visit, server):
    def phone(path, size=PHONE):
        return visit(path, size, before=lambda page: page.context.add_init_script(TAUGHT))

    mei = phone("/")
    press(mei, "Start a table")
    mei.get_by_label("Your name").fill("Mei")
    mei.keyboard.press("Enter")
    mei.get_by_label("What to call it").fill("<b>Friday</b>")
    mei.get_by_label("Party").check()
    mei.get_by_text("More settings").press("Enter")
    mei.get_by_label("Seconds to bet").fill("600")
    mei.locator("[name=pace]").evaluate("menu => menu.add(new Option('0', '0', true, true))")
    mei.get_by_label("Wine").check()
    assert serious_faults(mei) == []
    press(mei, "Open the table")
    expect(mei.locator("#invite-sheet")).to_be_visible()
    door = re.search("/nights/.*", mei.locator("#invite-sheet input").input_value())[0]
    mei.keyboard.press("Escape")
    tv = visit(f"{door}screen/", SMALL_TV)
    bo, cy = sit(phone(door, SMALL_PHONE), "Bo"), sit(phone(door, SMALL_PHONE), "Cy")
    expect(tv.locator(".arrivals bdi")).to_have_text(["Mei", "Bo", "Cy"])
    expect(tv.locator("h1")).to_have_text("<b>Friday</b>")
    expect(bo.locator("html")).to_have_attribute("data-felt", "wine")

    press(mei, "Run the night")
    press(mei, "Tournament")
    for field, value in {"hands": "1", "final_hands": "1"}.items():
        mei.locator(f"[name={field}]").fill(value)
    mei.get_by_label("Final table").select_option("2")
    mei.get_by_label("I reveal the podium").check()
    assert serious_faults(mei) == []
    press(mei, "Start the tournament")
    expect(cy.locator(".my-place")).to_have_text("3rd of 3 Level with the line")
    # Everyone forfeits the minimum, so those who came first go through.
    play(mei, bo, cy)
    expect(tv.locator(".interval bdi")).to_have_text(["Mei", "Bo"])
    press(mei, "Start the final")
    expect(mei.locator("#host-sheet .finalists bdi")).to_have_text(["Mei", "Bo"])
    mei.locator("[data-panel=start_final] .primary").press("Enter")

    press(cy, "Guess the champion")
    cy.locator("#guess-sheet button", has_text="Mei").press("Enter")
    expect(cy.locator(".guess")).to_have_text("Your pick: Mei")
    expect(own_stack(bo)).to_have_text("1,000")
    bet(bo, "banker")
    bo.reload()
    expect(own_stack(bo)).to_have_text("990")
    for other in (mei, cy, tv):
        expect(other.locator(".stake")).to_have_text(["?"])
    for page in (bo, cy):
        page.locator(".toast").evaluate("toast => toast.replaceChildren()")
        assert layout_faults(page, 44) == []
    button(bo, "clear").tap()
    expect(tv.locator(".stake")).to_have_count(0)
    play(mei, bo)

    for page in (tv, bo, cy):
        expect(page.locator(".podium .faces")).to_have_text(["?"] * 3)
        expect(page.locator(".my-place:visible, .places li:visible")).to_have_count(0)
    for step, names in [("next place", "Cy"), ("next place", "Bo Cy"), ("champion", "Mei Bo Cy")]:
        press(mei, f"Show the {step}")
        for page in (tv, bo):
            expect(page.locator(".podium bdi")).to_have_text(names.split())
        expect(mei.locator(".next-step button")).not_to_have_attribute("aria-busy", "true")
    expect(cy.locator(".my-result")).to_have_text("3rd of 3You guessed the champion.")
    press(mei, "Show the awards")
    expect(tv.locator(".results-link img")).to_be_visible()
    assert serious_faults(tv) == serious_faults(cy) == []
    press(mei, "End the tournament")
    mei.locator("[data-panel=sure] .primary").press("Enter")
    expect(cy.locator(".seat[data-mine]")).to_be_attached()
    expect(cy.locator(".champions bdi")).to_have_text("Mei")

    expect(mei.locator("#host-sheet")).to_be_hidden()
    press(mei, "Run the night")
    press(mei, "Close the night")
    mei.locator("[data-panel=sure] .primary").press("Enter")
    for page in (mei, bo):
        expect(page.locator('[data-leading] [data-place="1"] bdi')).to_have_text("Mei")
    assert serious_faults(bo) == []
    press(mei, "Make it a club")
    mei.get_by_label("The club's name").fill("The Nines")
    mei.keyboard.press("Enter")
    expect(mei.locator("h1")).to_have_text("The Nines")
    mei.goto("/me/")
    press(mei, "Take a phrase")
    press(mei, "Show my phrase")
    expect(mei.locator(".taken input")).to_have_value(re.compile("#"))
    elsewhere = phone(mei.locator(".taken input").input_value())
    expect(elsewhere.get_by_role("link", name="The Nines")).to_be_visible()
    assert "The books agree" in server.run("audit").stdout
