"""Whatever can be read on the green felt can be read on the others."""

import re

import pytest

from table.models import Felt
from tests.test_tints import PALETTE, luminance

OTHERS = dict(re.findall(r'\[data-felt="(\w+)"\] \{(.*?)\}', PALETTE, re.DOTALL))
USUAL = PALETTE.partition("[data-felt")[0]


def shades(rules):
    return dict(re.findall(r"--(baize[\w-]*): #(\w+);", rules))


def contrast(one, other):
    dark, light = sorted(luminance(bytes.fromhex(code)) + 0.05 for code in (one, other))
    return light / dark


def test_the_stylesheet_has_just_the_felts_that_can_be_chosen():
    assert [Felt.GREEN, *OTHERS] == Felt.values


@pytest.mark.parametrize("felt", OTHERS)
def test_each_shade_is_as_light_as_greens_and_carries_ivory_at_wcag_aa(felt):
    green, own = shades(USUAL), shades(OTHERS[felt])
    assert own.keys() == green.keys()
    assert max(contrast(own[name], green[name]) for name in green) < 1.02
    ivory = re.search(r"--ivory: #(\w+);", USUAL)[1]
    for ground in own.keys() - {"baize-pale", "baize-bright"}:
        assert min(contrast(own[ground], words) for words in (ivory, own["baize-pale"])) >= 4.5
