"""docs/protocol.md lists all that the code has, and nothing that it lacks."""

import json
import re
from typing import get_args

import pytest

from table import urls
from table.live.wire.protocol import Close
from table.play import refusals
from table.play.hosting.club_orders import AnyClubOrder
from table.play.hosting.night_orders import AnyNightOrder
from tests.protocol import schema
from tests.rig.server import ROOT

PAGE = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
REFUSALS = {one.code for one in vars(refusals).values() if hasattr(one, "code")}
ONLY_OVER_HTTP = {"bad_name", "house_full", "bad_phrase", "not_host", "over_limit"}
HTTP = re.search(r"(?ms)^## HTTP\n(.*?)^## ", PAGE)[1]


def section(heading):
    """As far as the next heading of any level."""
    return re.search(rf"(?ms)^#+ {heading}\n(.*?)(?=^#+ |\Z)", PAGE)[1]


def listed(heading):
    """What the first column of that section's tables names."""
    rows = re.findall(r"(?m)^\|([^|]*)\|.*\n(?!\|-)", section(heading))
    return set(re.findall(r"`(\w+)`", " ".join(rows)))


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("Commands", schema.COMMANDS),
        ("Messages", schema.MESSAGES),
        ("Calls", schema.CALLS),
        ("Refusals", REFUSALS - ONLY_OVER_HTTP),
    ],
)
def test_the_page_lists_every_one_and_no_other(heading, names):
    assert listed(heading) == set(names)


def test_the_page_has_the_refusals_that_only_http_gives():
    assert {code for code in ONLY_OVER_HTTP if f"`{code}`" in HTTP} == ONLY_OVER_HTTP


def test_the_page_has_every_order_of_a_guest_who_hosts():
    orders = (*get_args(AnyNightOrder), *get_args(AnyClubOrder))
    assert [one for one in orders if f"`{one.__struct_config__.tag}`" not in HTTP] == []


def test_the_page_lists_every_route():
    names = {
        "<slug:digest>": "DIGEST",
        "<slug:slug>": "SLUG",
        "<int:number>": "N",
        "<str:token>": "TOKEN",
    }
    paths = (f"/{route.pattern}" for route in urls.urlpatterns)
    routes = {re.sub("<.*?>", lambda part: names[part[0]], path) for path in paths}
    assert routes - set(re.findall(r"[` ](/[^`?]*)", HTTP)) == set()


def test_the_page_lists_every_close_code():
    assert set(map(int, re.findall(r"(?m)^\| (4\d{3}) ", section("The socket")))) == set(Close)


def test_the_example_is_as_the_schema_says():
    sent, heard = re.search(r"(?s)→(.*?)←(.*?)```", section("The socket")).groups()
    assert schema.allows(json.loads(sent))
    assert schema.faults(json.loads(heard)) == []
