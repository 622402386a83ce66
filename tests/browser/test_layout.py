import pytest
from playwright.sync_api import expect

from table.rules.bets import SIDE_BETS
from tests.rig.browser import DESKTOP, LANDSCAPE, PHONE, SIZES, SMALL_LANDSCAPE, SMALL_PHONE, TABLET
from tests.rig.crowd import crowded
from tests.rig.layout import layout_faults
from tests.rig.salon import SEATS, button, pin_the_roads, unfold


class Screens:
    """One guest's table at every size. A screen with a fault leaves its picture in `folder`."""

    def __init__(self, table, guest, folder, **options):
        self.folder, self.faults = folder, []
        self.desk, self.phone = (table.page(guest, size, **options) for size in (DESKTOP, PHONE))

    def press(self, *keys):
        for page in (self.desk, self.phone):
            for key in keys:
                page.keyboard.press(key)

    def measure(self, moment, shown, sizes=SIZES):
        # A change of size costs more than the measure, so each page begins as it is.
        as_they_are = [tuple(page.viewport_size.values()) for page in (self.desk, self.phone)]
        for width, height in sorted(sizes, key=lambda size: size not in as_they_are):
            page = self.phone if min(width, height) < 600 else self.desk
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(shown)).to_be_attached()
            found = layout_faults(page, 44 if page is self.phone else 24)
            self.faults += [f"{moment, width}: {fault}" for fault in found]
            if found:
                page.screenshot(path=self.folder / f"{moment}-{width}.png")


@pytest.mark.parametrize(
    ("maximum", "locale", "pinned"),
    [
        (50_000, "zh-TW", False),
        pytest.param(10**8, "en", True, marks=pytest.mark.dejavu, id="DejaVu"),
    ],
)
def test_a_crowded_table_fits_every_screen_in_every_phase(salon, tmp_path, maximum, locale, pinned):
    table, guests = crowded(salon, maximum)
    me = guests[4]
    screens = Screens(table, me, tmp_path, locale=locale)
    if pinned:
        pin_the_roads(screens.desk)
        pin_the_roads(screens.phone)
    table.ready(guests[0], guests[9])
    for guest in guests[:4]:
        guest.do("pass_shoe", hand=12)
    screens.measure("betting", ".shoe[data-mine]")
    table.ready(*guests[1:9])
    table.until_squeeze("player")
    screens.measure("watching", '[data-held="player-0"]')
    table.until_squeeze("banker")
    for index in (0, 1):
        me.do("turn", hand=12, side="banker", index=index)
    table.until_squeeze("banker", 2)
    screens.measure("squeeze", '[data-squeeze="mine"] [data-held="banker-2"]')
    table.until("paying")
    screens.measure("paying", ".plaque")
    assert not screens.faults, "\n".join(screens.faults)


@pytest.mark.dejavu
def test_every_tip_and_sheet_fits_in_dejavu(salon, tmp_path):
    table, guests = crowded(salon, 500, side_bets=list(SIDE_BETS))
    me = guests[4]
    table.bet(me)
    screens = Screens(table, me, tmp_path, tips=True)

    def measure_tip(tip):
        screens.measure(tip, f'.coach[data-tip="{tip}"]')

    for guest in guests[:4]:
        guest.do("pass_shoe", hand=12)
    measure_tip("side")
    table.bet(me, banker=445, player_pair=89, banker_pair=89)
    measure_tip("ready")
    table.ready(*guests)
    table.until(lambda truth: len(truth["cards"]["player"]) == 2)
    measure_tip("nine")
    table.until_squeeze("banker")
    measure_tip("peel")
    me.do("lift", hand=12, side="banker", index=0)
    screens.measure("peeling", '[data-squeeze="mine"] .coach[data-tip="nine"]')
    table.until(lambda truth: len(truth["cards"]["player"]) == 3)
    measure_tip("third")
    table.until("paying")

    loaded = {"hands": ".wager", "standings": "li", "odds": "tbody"}
    names = ["hands", "standings", "odds", "roads", "why", "proof", "keys", "invite", "menu"]
    for key, name in zip("hlxowk?in", names, strict=True):
        screens.press(key)
        if name in ("odds", "why"):
            unfold(screens.desk)
            unfold(screens.phone)
        shown = f"#{name}-sheet[open] {loaded.get(name, '')} >> nth=0"
        screens.measure(name, shown, [TABLET, SMALL_PHONE])
        if name != "menu":
            screens.press("Escape")
    for group in screens.phone.locator("#menu-sheet summary").all():
        group.press("Enter")
        screens.measure("group", "#menu-sheet details[open]", [SMALL_PHONE])
    assert not screens.faults, "\n".join(screens.faults)


def test_every_side_bet_has_room_on_every_screen(salon, tmp_path):
    table, guests = crowded(salon, 500, side_bets=list(SIDE_BETS), commission_boxes=True)
    me = guests[4]
    for guest in (me, guests[5]):
        table.bet(
            guest,
            banker=445,
            tie=89,
            player_pair=89,
            banker_pair=89,
            **dict.fromkeys(SIDE_BETS, 25),
        )
    screens = Screens(table, me, tmp_path)
    screens.measure("main", ".spot.banker .chip")
    screens.phone.locator(f'.seat[data-seat="{SEATS[5]}"]').press("Enter")
    for width, height in (SMALL_PHONE, SMALL_LANDSCAPE):
        screens.phone.set_viewport_size({"width": width, "height": height})
        expect(screens.phone.locator(".guest-card")).to_be_in_viewport(ratio=0.99)
    screens.press("Escape")
    for page in (screens.desk, screens.phone):
        button(page, "side-bets").click()
        expect(page.locator(".spot.optional .chip:visible")).to_have_count(9)
    screens.measure("side", "body[data-side-bets]")
    table.ready(*guests)
    table.until_squeeze("player")
    screens.measure("watching", '[data-held="player-0"]')
    table.until("paying")
    screens.measure("paying", "[data-outcome=won]")
    assert not screens.faults, "\n".join(screens.faults)


def test_the_shoe_has_room_at_every_seat(salon, tmp_path):
    table, guests = crowded(salon, 500)
    screens = Screens(table, guests[4], tmp_path)
    table.ready(*guests[:4], *guests[5:])
    for sizes in [(DESKTOP, PHONE), (TABLET, SMALL_PHONE), (LANDSCAPE,), (SMALL_LANDSCAPE,)]:
        for seat, guest in zip(SEATS, guests, strict=True):
            screens.measure(f"seat{seat}", f'.shoe[data-seat="{seat}"]', sizes)
            guest.do("pass_shoe", hand=12)
    assert not screens.faults, "\n".join(screens.faults)


def test_the_measure_notices_what_overlaps_is_cut_off_or_is_small(salon):
    table = salon()
    page = table.page(table.guest("Mei", 1), PHONE)
    assert layout_faults(page, 44) == []
    page.evaluate(
        "async (css) => { document.adoptedStyleSheets = [await new CSSStyleSheet().replace(css)] }",
        ".spot.tie { translate: 40px } .aside { width: 40px; white-space: nowrap; overflow: clip }"
        ".ready { height: 22px; min-height: 0 } .rack, .bar { translate: 0 900px }",
    )
    found = "\n".join(layout_faults(page, 44))
    for fault in ("overlaps spot", "does not fit aside", " by 22", "off the screen", "holds more"):
        assert fault in found
