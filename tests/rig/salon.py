"""One table on the real server, with its guests' sockets and browsers.

At the pace `STILL` the crew does nothing for minutes, so a test takes each step when it is ready
and never races a deadline.
"""

from playwright.sync_api import expect

from tests.rig.browser import DESKTOP, HOME_NETWORK, TV, with_a_stopped_clock

STILL = 100
SEATS = (1, 2, 3, 5, 6, 7, 8, 9, 10, 11)

# Hands, in the order that they leave the shoe.
BOTH_DRAW = "4S 3H JD TC 2H 5D "  # Player 4-J-2 loses to Banker 3-10-5, 8 over 6.
PLAYER_NATURAL = "9S 2H KD 3C "
BANKER_NATURAL = "2S 8H 3D QC "
TIE_WITH_PAIRS = "3S 8H 3D 8C "

# A blank page has no storage, and some tests forbid it.
TAUGHT = "try { localStorage.setItem('baccarat.taught', 'true') } catch {}"


class Salon:
    def __init__(self, host, join, visit, cards=None, **settings):
        self._host, self._join, self._visit = host, join, visit
        self.slug = host.open(cards, **{"pace": 0, "betting_seconds": 600, **settings})
        self.path = f"/tables/{self.slug}/"
        self.watcher = join(self.slug)

    @property
    def truth(self):
        self.watcher.do("sync")
        return self.watcher.all("snapshot")[-1]

    def bets_at(self, seat):
        """In whole chips."""
        entry = next(entry for entry in self.truth["seats"] if entry["seat"] == seat)
        return {bet: stake // 100 for bet, stake in entry["bets"].items()}

    def guest(self, name, seat=None):
        return self._join(self.slug, name, seat=seat)

    def same_guest(self, guest, seat):
        """One from another table, who sits here too."""
        return self._join(self.slug, cookie=guest.cookie, seat=seat)

    def page(self, guest=None, size=DESKTOP, *, before=None, moving=False, tips=False, **options):
        """The table in a browser: that guest's, or a stranger's. Motion is slow: ask for it."""

        def prepare(page):
            if guest:
                page.context.add_cookies(
                    [{**cookie, "domain": HOME_NETWORK, "path": "/"} for cookie in cookies(guest)]
                )
            if not tips:
                page.context.add_init_script(TAUGHT)
            if before:
                before(page)

        motion = "no-preference" if moving else "reduce"
        page = self._visit(self.path, size, before=prepare, reduced_motion=motion, **options)
        expect(page.locator("body[data-online]")).to_be_attached()
        return page

    def screen(self, size=TV, **options):
        page = self._visit(f"{self.path}screen/", size, reduced_motion="reduce", **options)
        expect(page.locator("body[data-online]")).to_be_attached()
        return page

    def floor(self, action, *details):
        self._host.floor(self.slug, action, *details)

    def change(self, **settings):
        self._host.change(self.slug, **settings)

    def bet(self, guest, **chips):
        bets = {bet: stake * 100 for bet, stake in chips.items()}
        guest.do("bet", hand=self.truth["hand"], bets=bets)

    def ready(self, *guests):
        hand = self.truth["hand"]
        for guest in guests:
            guest.do("ready", hand=hand)

    def step(self):
        self._host.hurry(self.slug)
        return self.truth

    def until(self, reached):
        """Take steps up to a phase, or to a snapshot that `reached` accepts."""
        truth = self.truth
        for _ in range(40):
            if truth["phase"] == reached if isinstance(reached, str) else reached(truth):
                return truth
            truth = self.step()
        raise AssertionError(f"The table never reached {reached}: {truth}")

    def until_squeeze(self, side="player", index=0):
        wanted = {"side": side, "index": index}
        return self.until(lambda truth: wanted.items() <= (truth["squeeze"] or {}).items())

    def turn_until(self, guest, side, index):
        """This guest bends and turns each card that they are offered, up to that one."""
        while True:
            truth = self.until(lambda truth: truth["squeeze"])
            card = {key: truth["squeeze"][key] for key in ("side", "index")}
            if card == {"side": side, "index": index}:
                return
            for command in ("lift", "turn"):
                guest.do(command, hand=truth["hand"], **card)


def cookies(guest):
    pairs = (cookie.split("=", 1) for cookie in guest.cookie.split("; "))
    return [{"name": name, "value": value} for name, value in pairs]


def isolated(name):
    """A guest's name as a sentence holds it, so that its script cannot reorder the rest."""
    return f"\u2068{name}\u2069"


def with_a_stopped_clock_at_pace_1(page):
    """The page stages a payout as at an ordinary table, however slow the real one is."""
    with_a_stopped_clock(page)
    page.add_init_script(
        """{
            const { parse } = JSON;
            JSON.parse = (text) => parse(text, (key, value) => (key === "pace" ? 1 : value));
        }"""
    )


def own_stack(page):
    """Wherever this screen shows it."""
    return page.locator("[data-fact=stack]:visible").first


def staked(page):
    """The seats' piles, each of which reads as its amount and its bet's letter."""
    return page.locator(".stakes .stake")


def button(page, name):
    """The one in sight, of those that do this."""
    return page.locator(f'[data-do="{name}"]:visible')


def pin_the_roads(page):
    page.keyboard.press("o")
    button(page, "pinned").press("Enter")
    page.keyboard.press("Escape")


def from_menu(page, name):
    page.get_by_role("button", name="Menu").click()
    in_menu(page, name).click()


def in_menu(page, name):
    """An item of the open menu, brought into sight if it is in a group."""
    item = page.get_by_text(name, exact=True)
    for group in page.locator("#menu-sheet details:not([open])", has=item).all():
        group.locator("summary").click()
    return page.locator("#menu-sheet").locator(item)


def unfold(page):
    """Shows the rest of the open sheet."""
    page.locator("dialog[open] summary").press("Enter")


def expect_phase(page, phase):
    expect(page.locator("body")).to_have_attribute("data-phase", phase)


def cards_in(place):
    """Each side's cards, with None for one that is face down."""
    return {
        side: place.locator(f".{side}:not(.held) .card").evaluate_all(
            "cards => cards.map((card) => card.dataset.card ?? null)"
        )
        for side in ("player", "banker")
    }


def picture(page):
    """The markup of all that any two pages of one guest must draw alike."""
    parts = ".seats, .stakes, .board, .call, .spots, .hand .side, [data-fact=stack], .log"
    # Attributes are sorted: their order tells only how a page came to its state.
    return page.locator(parts).evaluate_all(
        """(parts) => parts.flatMap((part) => [part, ...part.querySelectorAll("*")]).map((node) => [
            node.tagName,
            node.children.length ? "" : node.textContent,
            ...[...node.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
        ].join(" "))"""
    )
