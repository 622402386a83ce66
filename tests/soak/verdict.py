"""A table's diary, against itself and the books."""

from collections import defaultdict
from types import SimpleNamespace

from msgspec import json

from tests.faults import promise


def check(table, sql):
    """Returns counts of what was checked."""
    with table.diary.open("rb") as diary:
        sockets = [_socket(table.slug, **json.decode(line)) for line in diary]
    _bets_were_there_on_coming_back(sockets)
    promise.check(sql, sockets)
    codes = [socket.codes.get(slip["id"]) for socket in sockets for slip in socket.slips]
    cards = {shown[:3] for socket in sockets for shown in promise.shown_cards(socket.heard)}
    return {
        "sockets": len(sockets),
        "bets acknowledged": codes.count("ok"),
        "bets left in doubt": codes.count(None) + codes.count("unavailable"),
        "cards shown": len(cards),
        "hands shown": len({hand for hand, *_ in cards}),
    }


def _socket(slug, heard, slips):
    snapshot, tag = heard[0], heard[0]["you"]["tag"]
    codes = {one["id"]: one.get("code", "ok") for one in heard if "id" in one}
    return SimpleNamespace(
        slug=slug, heard=heard, slips=slips, snapshot=snapshot, tag=tag, codes=codes
    )


def _bets_were_there_on_coming_back(sockets):
    """The books alone would miss a lost bet that a later one has replaced."""
    may_stand = defaultdict(lambda: [{}])
    for socket in sockets:
        seen, tag = socket.snapshot, socket.tag
        if seen["phase"] in ("betting", "dealing"):
            found = next((seat["bets"] for seat in seen["seats"] if seat["tag"] == tag), {})
            allowed = may_stand[tag, seen["hand"]]
            assert found in allowed, (
                f"An acknowledged bet was lost: in hand {seen['hand']}, "
                f"guest {tag} came back to {found}, and not to one of {allowed}."
            )
        for slip in socket.slips:
            promise.allow(may_stand[tag, slip["hand"]], slip, socket.codes.get(slip["id"]))
