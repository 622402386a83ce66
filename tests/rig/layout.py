"""The faults in how a page is laid out."""

from pathlib import Path

from tests.rig import fonts


def measure():
    """The source of a function for the page. Without the pinned fonts, the test ends here."""
    fonts.needed()
    return Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def layout_faults(page, smallest_target):
    return page.evaluate(measure(), smallest_target)
