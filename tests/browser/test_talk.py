"""Chat, the nudge and the Stickperson's voice."""

from playwright.sync_api import expect

from tests.rig.browser import PHONE
from tests.rig.salon import BOTH_DRAW, STILL, button, from_menu
from tests.rig.senses import with_senses


def test_guests_chat_react_and_mute_each_other(salon):
    table = salon()
    mei, bo = table.guest("Mei", 1), table.guest("Bo", 2)
    phone, desk = table.page(mei, PHONE), table.page(bo)
    desk.keyboard.press("/")
    desk.keyboard.type("Banker, bet it\n")
    expect(phone.locator(".bubble")).to_contain_text("Banker, bet it")
    expect(phone.locator(".unread")).to_have_text("1")
    assert table.bets_at(2) == {}

    button(phone, "chat").tap()
    phone.get_by_role("button", name="Monkey!").tap()
    expect(desk.locator(".log .line p")).to_have_text(["Bo Banker, bet it", "Mei Monkey!"])
    desk.get_by_label("Mute Mei").press("Enter")
    expect(desk.get_by_role("button", name="Unmute")).to_be_focused()
    desk.reload()
    expect(desk.locator(".log .line p")).to_have_text(["Bo Banker, bet it"])
    mei.do("chat", text="Unheard")
    table.bet(mei, tie=1)
    expect(desk.locator(".pile")).to_have_count(1)
    expect(desk.get_by_text("Unheard")).to_have_count(0)
    desk.get_by_role("button", name="Unmute").click()
    expect(desk.locator(".log .line")).to_have_count(3)


def test_a_line_said_too_fast_is_handed_back_with_the_reason(salon):
    table = salon()
    mei = table.guest("Mei", 1)
    page = table.page(mei)
    page.get_by_label("Say something").fill("One more")
    for _ in range(5):
        mei.do("react", reaction="thanks")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_contain_text("too fast")
    expect(page.get_by_label("Say something")).to_have_value("One more")


def test_a_guest_is_nudged_once_for_each_turn(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL, name="Salon")
    mei, bo = table.guest("Mei", 1), table.guest("Bo", 2)
    page = table.page(mei, PHONE, before=with_senses)
    page.locator(".said").tap(force=True)
    expect(page).to_have_title("Salon · Baccarat")
    table.bet(bo, player=5)
    expect(page).to_have_title("● Your bet · Salon · Baccarat")
    table.ready(bo)
    expect(page.locator(".aside")).to_have_text("Press Ready when you are done.")
    assert page.evaluate("buzzes") == 1
    table.ready(mei)
    expect(page).to_have_title("● Your deal · Salon · Baccarat")
    table.until_squeeze("player")
    expect(page).to_have_title("Salon · Baccarat")
    page.get_by_role("button", name="Menu").tap()
    table.until_squeeze("banker")
    expect(page).to_have_title("● Your card · Salon · Baccarat")
    expect(page.locator("#menu-sheet .toast")).to_have_text("Your card")
    assert page.evaluate("buzzes") == 3


def test_a_desk_speaks_a_phone_only_when_asked_and_mute_is_remembered(salon):
    table = salon(BOTH_DRAW * 2, pace=STILL, squeeze="off")
    mei = table.guest("Mei", 1)
    pages = desk, phone = [table.page(mei, *size, before=with_senses) for size in ([], [PHONE])]

    def heard_by(said):
        for page in pages:
            expect(page.locator(".said")).to_have_text(said)
        return [page.evaluate("spoken.splice(0)") for page in pages]

    for page in pages:
        page.locator(".said").click(force=True)
    table.ready(mei)
    assert heard_by("No more bets. Cards, please.") == [["No more bets. Cards, please."], []]

    from_menu(phone, "Speak the calls")
    assert desk.evaluate("sounds") == 0
    table.until(lambda truth: truth["cards"]["player"])
    desk.wait_for_function("() => sounds > 0")
    button(desk, "sound").click()
    desk.reload()
    expect(button(desk, "sound")).to_have_attribute("aria-pressed", "false")
    desk.locator(".said").click(force=True)
    phone.evaluate("spoken.length = 0")
    table.until(lambda truth: len(truth["cards"]["player"]) == 2)
    assert heard_by("Player shows 4.") == [[], ["Player shows 4."]]
    assert desk.evaluate("sounds") == 0


def test_after_a_reload_a_phone_asks_for_a_tap_and_any_tap_brings_the_voice_back(salon):
    table = salon(pace=STILL)
    mei = table.guest("Mei", 1)
    page = table.page(mei, PHONE, before=with_senses)
    from_menu(page, "Speak the calls")
    page.reload()
    expect(page.locator(".toast")).to_have_text("Tap anywhere to hear the calls.")
    page.locator(".said").tap(force=True)
    table.ready(mei)
    expect(page.locator(".said")).to_contain_text("No more bets.")
    assert page.evaluate("spoken") == [page.locator(".said").text_content()]
