"""The published schema against real frames. tests/releases holds a real server to it as well."""

import json

import pytest
from jsonschema import Draft202012Validator

from table.live.wire import protocol
from table.play.pit import floor
from table.play.refusals import BadMessage
from tests.protocol import schema
from tests.releases.stored import Release
from tests.rig.felt import Felt, plain

VOID = {"type": "void", "version": 7, "hand": 3}
CUT = {"type": "cut", "id": "1", "shoe": 1, "position": 52}
BEND = {"type": "bend", "hand": 1, "side": "player", "index": 0, "edge": "top", "amount": 1}
CONTRIBUTE = {"type": "contribute", "id": "1", "shoe": 1, "entropy": "aB" * 32}


def without(field, message):
    return {name: value for name, value in message.items() if name != field}


def called(call):
    return {"type": "call", "version": 7, "calls": [call]}


def is_read(command):
    try:
        protocol.decode(json.dumps(command))
    except BadMessage:
        return False
    return True


def test_it_is_a_json_schema():
    Draft202012Validator.check_schema(schema.PUBLISHED)


@pytest.mark.django_db
def test_all_that_is_heard_in_an_evening_is_as_described():
    felt = Felt(commission_boxes=True)
    mei = felt.guest("Mëi", seat=1)
    mei.do("company", on=True)
    mei.do("chat", text="Good evening")
    snapshots = []
    while felt.hand < 6:
        if felt.phase == "betting" and not felt.round.closes_at:
            mei.bet(banker=25, tie=5)
        felt.step()
        if felt.hand == 2:
            snapshots.append(felt.snapshot | {"build": "a hash", "you": plain(mei.you)})
    felt.host(floor.void, felt.pk, felt.hand)
    felt.host(floor.new_shoe, felt.pk)
    felt.until("betting")

    assert schema.faults(felt.heard + snapshots) == []
    assert {"result", "squeeze", "shuffling", "void", "chat"} <= {m["type"] for m in felt.heard}
    assert {"betting", "dealing", "paying"} <= {snapshot["phase"] for snapshot in snapshots}


@pytest.mark.parametrize("release", Release.all(), ids=lambda release: release.name)
def test_a_released_command_is_allowed_unless_it_was_a_bad_message(release):
    said = [step for step in release.steps if "says" in step]
    assert said
    for step in said:
        codes = [message.get("code") for message in step["heard"].get(step["who"], [])]
        assert schema.allows(step["says"]) == ("bad_message" not in codes), step["says"]


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        (CUT, True),
        (CUT | {"hat": 1}, True),
        (CUT | {"stamp": {"sender": "k7Qx", "serial": 41}}, True),
        (CUT | {"stamp": {"sender": "k7 Qx", "serial": 41}}, False),
        (CUT | {"position": 51}, False),
        (CUT | {"position": 365}, False),
        (CUT | {"type": "dance"}, False),
        (CUT | {"id": 1}, False),
        (without("id", CUT), False),
        (without("shoe", CUT), False),
        (BEND, True),
        (BEND | {"amount": 1.5}, False),
        (BEND | {"corner": "left"}, True),
        (BEND | {"corner": "middle"}, False),
        (BEND | {"corner": None}, False),
        (CONTRIBUTE, True),
        (CONTRIBUTE | {"entropy": "aB" * 33}, False),
    ],
)
def test_the_schema_and_the_server_agree_on_a_command(command, allowed):
    assert (schema.allows(command), is_read(command)) == (allowed, allowed)


def test_its_patterns_mean_the_same_outside_python():
    assert "\\\\A" not in schema.TEXT
    assert "\\\\Z" not in schema.TEXT


@pytest.mark.parametrize(
    "message", [VOID | {"hat": 1}, {"type": "news", "version": 7}, called({"call": "hello"})]
)
def test_a_client_that_validates_puts_up_with_additions(message):
    assert schema.allows([VOID, message])


@pytest.mark.parametrize(
    "message", [without("version", VOID), VOID | {"hand": "3"}, called({"call": "tie"})]
)
def test_a_known_message_cannot_pass_for_an_addition(message):
    assert not schema.allows([VOID, message])


@pytest.mark.parametrize("message", [VOID | {"hat": 1}, called({"call": "hello"})])
def test_the_server_may_send_nothing_that_the_schema_lacks(message):
    assert schema.faults([message])
