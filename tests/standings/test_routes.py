"""A real server answers the standings before Django, and just as Django would."""

import gzip
import json
import re

import pytest

from tests.rig.server import Server, eventually

# It is too long to be sure of, so Django is asked.
BY_DJANGO = "?" + "x" * 500
ASKINGS = [
    {},
    {"Accept_Encoding": "gzip, br"},
    {"Accept_Language": "zh-TW,en;q=0.5"},
    {"Cookie": "guest=abc; django_language=zh-hans", "Accept_Language": "zh-TW"},
    {"Host": "party.test:8000", "Origin": "http://elsewhere.test"},
    {"Host": "not a host"},
    {"method": "HEAD"},
    {"method": "POST"},
]


def steady(answer):
    """All of it that does not change from moment to moment."""
    status, headers, body = answer
    if "content-encoding" in headers:
        # Django pads what it compresses.
        body, headers["content-length"] = gzip.decompress(body), ""
    timeless = {name: name in ("date", "expires") or value for name, value in headers.items()}
    return status, timeless, re.sub(rb'"now":\d+', b"", body)


def test_both_ways_give_the_same_status_headers_and_body(gala, host, join):
    join(gala.tables[0], "Mëi", seat=1)
    places = [f"nights/{gala.slug}", f"tables/{gala.tables[1]}", f"tables/{host.open(None)}"]
    for place in places:
        path = f"/api/{place}/standings"
        for asking in ASKINGS:
            quick, slow = gala.get(f"{path}?t=1", **asking), gala.get(path + BY_DJANGO, **asking)
            assert steady(quick) == steady(slow), (path, asking)
    for unknown in ("nights/unknown", "tables/unknown", f"nights/{gala.tables[0]}"):
        assert gala.get(f"/api/{unknown}/standings")[0] == 404


@pytest.mark.house("embedded")
def test_behind_tls_too(tmp_path, gala):
    public = {"CASINO_PUBLIC_URL": "https://party.test", "CASINO_TRUSTED_PROXIES": "127.0.0.1"}
    with Server(tmp_path, **public) as server:
        gala.port, path = server.port, f"/api/tables/{server.open_table()}/standings"
        statuses = []
        for scheme, origin in [("https", "https"), ("http", "https"), ("https", "http")]:
            asking = {"X_Forwarded_Proto": scheme, "Origin": f"{origin}://party.test"}
            quick = steady(gala.get(path, Host="party.test", **asking))
            slow = steady(gala.get(path + BY_DJANGO, Host="party.test", **asking))
            assert quick[1].pop("location", "") == slow[1].pop("location", "").split("?")[0]
            assert quick == slow
            statuses.append(quick[0])
    assert statuses == [200, 301, 403]


def test_a_kept_board_answers_and_an_edit_by_hand_is_all_that_it_misses(gala, server, join):
    tag = join(gala.tables[0], "Mei", seat=1).snapshot["you"]["tag"]
    eventually(lambda: gala.nets == {"Mei": 0})
    server.sql(f"UPDATE table_stack SET net = 7 WHERE guest_id = {tag}")
    afresh = json.loads(gala.get(f"/api/nights/{gala.slug}/standings{BY_DJANGO}")[2])
    assert (gala.nets, afresh["standings"][0]["net"]) == ({"Mei": 0}, 7)
    server.sql(f"UPDATE table_stack SET net = 0 WHERE guest_id = {tag}")


def test_a_result_that_was_heard_and_an_order_from_another_process_are_in_the_next_answer(
    gala, host, join
):
    mei = join(gala.tables[0], "Mei", seat=1)
    for hand in (1, 2, 3):
        assert gala.nets == {"Mei": 1900 * (hand - 1)}
        mei.do("bet", hand=hand, bets={"banker": 2000})
        mei.do("ready", hand=hand)
        mei.next("result", hand=hand)
    mei.close()
    tag = mei.snapshot["you"]["tag"]
    host.run(f"people.rename(order, Guest.objects.get(pk={tag}), 'May')")
    assert gala.nets == {"May": 5700}
    host.run(f"people.erase(order, Guest.objects.get(pk={tag}))")
    assert gala.nets == {}
