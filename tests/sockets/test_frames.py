"""No frame, however malformed, crashes a consumer."""

from contextlib import suppress
from random import Random
from typing import get_args

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed

from table.live.wire.protocol import Incoming
from tests.rig.client import close_code

BET = '{"type": "bet", "id": "x", "hand": 1, "bets": {"tie": %s}}'
CHAT = '{"type": "chat", "id": "x", "text": "%s"}'

# The frame, and the id and code of its answer.
FRAMES = {
    "empty": ("", None, "bad_message"),
    "not JSON": ("hello", None, "bad_message"),
    "cut short": ('{"type": "sync", "id": "x"', None, "bad_message"),
    "two objects": ('{"type": "sync", "id": "x"}{}', None, "bad_message"),
    "binary": (b'{"type": "sync", "id": "x"}', None, "bad_message"),
    "an array": ('[{"type": "sync", "id": "x"}]', None, "bad_message"),
    "null": ("null", None, "bad_message"),
    "a BOM": ('\ufeff{"type": "sync", "id": "x"}', None, "bad_message"),
    "a raw NUL": (CHAT % "\0", None, "bad_message"),
    "no id": ('{"type": "sync"}', None, "bad_message"),
    "a number for an id": ('{"type": "sync", "id": 7}', None, "bad_message"),
    "a lone surrogate for an id": ('{"type": "sync", "id": "\\ud800"}', None, "bad_message"),
    "an empty id": ('{"type": "deal", "id": ""}', "", "bad_message"),
    "no type": ('{"id": "x"}', "x", "bad_message"),
    "an unknown type": ('{"type": "%(cause)s 龍", "id": "x"}', "x", "bad_message"),
    "a list for a type": ('{"type": [], "id": "x"}', "x", "bad_message"),
    "two types": ('{"type": "sync", "type": "leave", "id": "x"}', "x", "bad_message"),
    "two seats": ('{"type": "sit", "id": "x", "seat": 1, "seat": 4}', "x", "no_such_seat"),
    "no seat": ('{"type": "sit", "id": "x"}', "x", "bad_message"),
    "true for a seat": ('{"type": "sit", "id": "x", "seat": true}', "x", "bad_message"),
    "text for a seat": ('{"type": "sit", "id": "x", "seat": "3"}', "x", "bad_message"),
    "a list of bets": ('{"type": "bet", "id": "x", "hand": 1, "bets": []}', "x", "bad_message"),
    "NaN": (BET % "NaN", "x", "bad_message"),
    "beyond a float": (BET % "1e999", "x", "bad_message"),
    "400 digits": (BET % ("1" + "0" * 400), "x", "above_maximum"),
    "9,000 digits": (BET % ("1" + "0" * 9000), "x", "bad_message"),
    "a nested stake": (BET % ("[" * 6 + "]" * 6), "x", "bad_amount"),
    "nine deep": (BET % ("[" * 7 + "]" * 7), "x", "bad_message"),
    "deep nesting": (BET % ("[" * 200_000 + "]" * 200_000), None, "bad_message"),
    "only a NUL to say": (CHAT % "\\u0000", "x", "bad_message"),
    "a lone surrogate to say": (CHAT % "a\\udc00", "x", "bad_message"),
    "huge": (CHAT % ("x" * 900_000), "x", "bad_message"),
    **{
        f"a corner between top and {edge}": (
            '{"type": "bend", "id": "x", "hand": 1, "side": "player", "index": 0, "edge": "top",'
            f' "amount": 1, "corner": "{edge}"}}',
            "x",
            "bad_message",
        )
        for edge in ("top", "bottom")
    },
    "a bend too far": (
        '{"type": "bend", "id": "x", "hand": 1, "side": "player", "index": 0, "edge": "top",'
        ' "amount": 2}',
        "x",
        "bad_message",
    ),
}


def test_each_malformed_frame_is_refused_and_changes_nothing(shared, join):
    mei = join(shared, "Mei", seat=1)
    version, answers = mei.sync()["version"], {}
    for name, (frame, _, _) in FRAMES.items():
        mei.socket.send(frame)
        error = mei.next("error")
        assert 10 < len(error["message"]) < 200
        answers[name] = (error["id"], error["code"])
    assert answers == {name: (id_, code) for name, (_, id_, code) in FRAMES.items()}
    assert mei.sync()["version"] == version
    mei.do("leave")


def test_fields_that_the_table_does_not_know_are_ignored(shared, join):
    assert join(shared).ask("sync", colour={"of": ["felt"]})["type"] == "ok"


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (b"\xff\xfe", 1007),
        (b"\xff" + b"x" * 1_000_000, 1007),
        ([b"\xe9\xbe"] * 2, 1007),
        (b"x" * 1_100_000, 1009),
        (b"x" * 20_000_000, 1009),
        ([b"x" * 300_000] * 10, 1009),
    ],
    ids=["not UTF-8", "at length", "in parts", "over 1 MiB", "far over", "over in parts"],
)
@pytest.mark.house("embedded")
def test_a_frame_that_cannot_be_received_closes_only_its_own_socket(shared, join, frame, code):
    sender, other = join(shared), join(shared)
    with suppress(ConnectionClosed):
        sender.socket.send(frame, text=True)
    assert close_code(sender.socket) == code
    assert other.sync()["phase"] == "betting"


ODD_VALUES = [
    *["null", "true", "false", "0", "1", "2", "-1", "500", "1.5", "-0.0", "1e999", "NaN", "9" * 30],
    *['""', '"player"', '"left"', '"monkey"', '"\\u0000"', '"a\\ud800"', '"\\udc00"', '"%s{0}"'],
    *["[]", "{}", '{"banker": 500}', '{"\\u0000": 1}', '{"tie": {}}', "[" * 3000 + "]" * 3000],
]


def fuzzed(chance):
    """A real command's shape, with odd values, repeated keys and sometimes a wrong character."""
    kind = chance.choice(get_args(Incoming))
    names = [field.name for field in msgspec.structs.fields(kind)]
    names += chance.choices([*names, "id", "type", "other"], k=chance.choice([0, 0, 0, 1]))
    fields = [f'"{name}": {chance.choice(ODD_VALUES)}' for name in names]
    frame = "{" + ", ".join([f'"type": "{kind.__struct_config__.tag}", "id": "x"', *fields]) + "}"
    if chance.random() < 0.2:
        at = chance.randrange(len(frame))
        frame = frame[:at] + chance.choice('"\\{}[]:,\0é') + frame[at + 1 :]
    return frame


def test_a_socket_is_still_usable_after_any_nonsense(server, join):
    slug, chance = server.open_table(), Random(7)
    cookie = join(slug, "Mei").cookie
    for _ in range(20):
        # A socket each, to stay inside the allowance.
        mei = join(slug, cookie=cookie, seat=1)
        for _ in range(50):
            mei.socket.send(fuzzed(chance))
        mei.sync()
        assert len(mei.all("ok") + mei.all("error")) == 52
        assert "unavailable" not in {error["code"] for error in mei.all("error")}
        mei.close()
