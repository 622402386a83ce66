"""A guest's colour carries dark figures, and is not mistaken for another's."""

import itertools
import math
import re

from tests.rig.server import ROOT

PALETTE = (ROOT / "static/css/colours.css").read_text("utf-8")
TINTS = [bytes.fromhex(code) for code in re.findall(r"--tint-\w+: #(\w+);", PALETTE)]


def luminance(colour):
    linear = [((channel / 255 + 0.055) / 1.055) ** 2.4 for channel in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_ink_on_every_tint_meets_wcag_aa():
    ink = luminance(bytes.fromhex(re.search(r"--ink: #(\w+);", PALETTE)[1]))
    assert min((luminance(tint) + 0.05) / (ink + 0.05) for tint in TINTS) >= 4.5


def test_there_are_twelve_tints_and_no_two_are_close():
    assert len(TINTS) == 12
    assert min(math.dist(*pair) for pair in itertools.combinations(TINTS, 2)) >= 40
