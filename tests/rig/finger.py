"""A finger that taps a place, whatever has come to be there."""

from playwright.sync_api import expect

BETWEEN_HALVES_MS, AT_REST_MS = 200, 600
EDGE_PX = 8


def _centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    """Open the page `with_a_stopped_clock`, so that a busy machine cannot draw a tap out."""

    def __init__(self, page):
        self._page = page

    def tap(self, control):
        self._page.clock.run_for(AT_REST_MS)
        control.tap(trial=True)
        self._place = _centre(control)
        self._page.touchscreen.tap(*self._place)

    def tap_again(self, after_ms=BETWEEN_HALVES_MS):
        """A little to one side, as a finger does."""
        self._page.clock.run_for(after_ms)
        self._page.touchscreen.tap(self._place[0] + 6, self._place[1] - 4)

    def tap_neighbours(self, first, second):
        """One straight after the other, on either side of the gap between them."""
        self._page.clock.run_for(AT_REST_MS)
        for control, other in [(first, second), (second, first)]:
            box, (x, y) = control.bounding_box(), _centre(other)
            self._page.touchscreen.tap(
                min(max(x, box["x"] + EDGE_PX), box["x"] + box["width"] - EDGE_PX),
                min(max(y, box["y"] + EDGE_PX), box["y"] + box["height"] - EDGE_PX),
            )
            self._page.clock.run_for(BETWEEN_HALVES_MS)

    def double_tap(self, control, *, between=None):
        """The second half comes once the first is answered, and `between` is in sight."""
        self.tap(control)
        expect(self._page.locator("[aria-busy]")).to_have_count(0)
        if between:
            expect(between).to_be_visible()
        self.tap_again()
