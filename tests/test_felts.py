"""Whatever can be read on the green felt can be read on the others."""

import re

import pytest

from table.models import Felt
from tests.test_tints import PALETTE, luminance

FELTS = dict(re.findall(r'\[data-felt="(\w+)"\] \{(.*?)\}', PALETTE, re.DOTALL))


def shades(rules):
    return dict(re.findall(r"--(baize[\w-]*): #(\w+);", rules))


def contrast(one, other):
    dark, light = sorted(luminance(bytes.fromhex(code)) + 0.05 for code in (one, other))
    return light / dark


def test_the_stylesheet_has_just_the_felts_that_can_be_chosen():
    assert [*FELTS] == Felt.values


@pytest.mark.parametrize("felt", FELTS)
def test_each_shade_is_no_lighter_than_greens_and_carries_ivory_at_wcag_aa(felt):
    green, own = shades(FELTS["green"]), shades(FELTS[felt])
    assert own.keys() == green.keys()
    for name in green:
        assert contrast(own[name], "000000") < 1.02 * contrast(green[name], "000000")
    ivory = re.search(r"--ivory: #(\w+);", PALETTE)[1]
    for ground in own.keys() - {"baize-pale", "baize-bright"}:
        assert min(contrast(own[ground], words) for words in (ivory, own["baize-pale"])) >= 4.5
