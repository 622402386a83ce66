from playwright.sync_api import expect

from tests.rig.browser import DESKTOP, PHONE, TABLET
from tests.rig.salon import SEATS, STILL, button, cards_in, expect_phase, picture, pin_the_roads


def join_by_name(table, name, size):
    page = table.page(size=size, moving=size == PHONE)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".seat[data-mine]")).to_contain_text(name)
    return page


def bet_and_be_ready(page, hand, side):
    expect(page.locator('.bar [data-fact="hand"]')).to_contain_text(f"hand {hand}")
    page.locator(f".spot.{side}").click()
    button(page, "ready").click()


def test_ten_guests_play_through_a_change_of_shoe_and_the_books_agree(salon, server):
    table = salon(stack=100_000)
    sockets = [table.guest(f"Guest {SEATS[0]}", SEATS[0])]

    def sockets_bet(hand):
        for index, guest in enumerate(sockets):
            bets = {("player", "banker")[index % 2]: 500 + 100 * index, "tie": 100}
            guest.do("bet", hand=hand, bets=bets)
            guest.do("ready", hand=hand)

    # The shoe is really dealt down to its last few hands before the other guests come.
    while (truth := table.truth)["supply"]["cards_left"] > 20:
        sockets_bet(truth["hand"])
    table.change(pace=STILL)
    sockets += [table.guest(f"Guest {seat}", seat) for seat in SEATS[1:7]]
    pages = [join_by_name(table, *who) for who in (("Mei", PHONE), ("Bo", DESKTOP), ("Jo", TABLET))]
    assert len(table.truth["seats"]) == 10

    def play_a_hand(*, reloading=False):
        hand = table.truth["hand"]
        sockets_bet(hand)
        for page, side in zip(pages, ("player", "banker", "tie"), strict=True):
            bet_and_be_ready(page, hand, side)
        table.watcher.next("closed", hand=hand)
        if reloading:
            shown = table.until(lambda truth: len(truth["cards"]["player"]) == 2)["cards"]
            seat = pages[2].locator(".seat[data-mine]").get_attribute("data-seat")
            pages[2].reload()
            expect(pages[2].locator(".seat[data-mine]")).to_have_attribute("data-seat", seat)
            expect(pages[2].locator(".my-line p")).to_have_text("You have 5 on Tie.")
            assert cards_in(pages[2].locator(".hand")) == {**shown, "banker": [None, None]}
        result = table.until("paying")["result"]
        assert len({payout["seat"] for payout in result["payouts"]}) == 10
        cards = {side: result[side] for side in ("player", "banker")}
        for page in pages:
            expect_phase(page, "paying")
            assert cards_in(page.locator(".hand")) == cards
        for guest in sockets:
            assert cards.items() <= guest.next("result", hand=hand).items()
        return table.until("betting")

    truth = play_a_hand(reloading=True)
    while not truth["supply"]["last_hand"]:
        truth = play_a_hand()
    for page in pages:
        expect(page.locator(".said")).to_contain_text("Last hand of the shoe.")
        expect(page.locator(".cut-card")).to_have_text("Last hand")
    assert play_a_hand()["shoe"]["number"] == 2
    truth = play_a_hand()

    for page in pages:
        expect_phase(page, "betting")
        pin_the_roads(page)
        expect(page.locator(".board .bead")).to_have_count(1)
        stacks = [f"{entry['stack'] / 100:,.2f}".removesuffix(".00") for entry in truth["seats"]]
        expect(page.locator(".seat .stack")).to_have_text(stacks)
    followed = picture(pages[1])
    pages[1].reload()
    expect_phase(pages[1], "betting")
    assert picture(pages[1]) == followed
    audit = server.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr
