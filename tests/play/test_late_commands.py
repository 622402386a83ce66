"""A command that waited in a frozen process or on the network must not undo a later one."""

from datetime import timedelta
from uuid import uuid4

import pytest

from table.live.dealers.mail import Request
from table.play import chat, commands
from tests.rig.felt import Felt


@pytest.mark.parametrize(
    ("seconds", "other_sockets", "stands"),
    [(1.9, 1, True), (2.1, 1, False), (5.9, 0, True), (6.1, 0, False)],
)
def test_a_late_bet_is_refused_and_sooner_if_its_guest_has_come_back(
    seconds, other_sockets, stands
):
    felt = Felt()
    mei, _ = felt.seat(1, 2)
    for _ in range(other_sockets):
        mei.at(felt)
    sent_at = felt.now - timedelta(seconds=seconds)
    late = Request(mei.socket, mei.tag, "1", commands.Bet(1, {"tie": 100}), sent_at)
    [(_, refusal)] = felt.decide(requests=[late]).answers
    assert (refusal and refusal.code) == (None if stands else "unavailable")
    assert mei.stack.bets == ({"tie": 100} if stands else {})


def stamp(serial, sender="phone"):
    return {"sender": sender, "serial": serial}


def tie(chips):
    return {"hand": 1, "bets": {"tie": chips * 100}}


@pytest.mark.parametrize("then", ["nothing", "the new socket closes", "another process deals"])
def test_a_bet_held_up_on_an_old_socket_does_not_replace_its_browsers_later_one(then):
    felt = Felt()
    old, _ = felt.seat(1, 2)
    new = old.at(felt)
    new.do("bet", **tie(9), stamp=stamp(2))
    if then == "the new socket closes":
        new.drop()
    elif then == "another process deals":
        felt.lease = uuid4()
    assert old.refused("bet", **tie(5), stamp=stamp(1)) == "overtaken"
    assert old.stack.bets == {"tie": 900}


@pytest.mark.parametrize(
    ("late", "fields"),
    [("leave", {}), ("sit", {"seat": 5}), ("sit_out", {"out": True}), ("ready", {"hand": 1})],
)
def test_no_other_kind_of_tap_lands_after_a_later_one(late, fields):
    felt = Felt()
    old, _ = felt.seat(1, 2)
    old.at(felt).do("bet", **tie(9), stamp=stamp(2))
    assert old.refused(late, **fields, stamp=stamp(1)) == "overtaken"


def test_a_guest_who_has_stood_up_is_not_seated_by_an_earlier_tap():
    felt = Felt()
    old = felt.guest(seat=1)
    new = old.at(felt)
    new.do("leave", stamp=stamp(2))
    new.drop()
    assert old.refused("sit", seat=3, stamp=stamp(1)) == "overtaken"
    old.drop()
    assert felt.round.stamps == {}


@pytest.mark.parametrize("later", [{}, {"stamp": stamp(2)}, {"stamp": stamp(1, "laptop")}])
def test_a_bet_with_no_stamp_the_same_one_or_another_senders_stands(later):
    felt = Felt()
    mei, _ = felt.seat(1, 2)
    mei.do("bet", **tie(9), stamp=stamp(2))
    mei.do("bet", **tie(5), **later)
    assert mei.stack.bets == {"tie": 500}


def test_one_guests_stamp_is_nothing_to_another():
    felt = Felt()
    mei, bo = felt.seat(1, 2)
    mei.do("bet", **tie(9), stamp=stamp(2))
    bo.do("bet", **tie(5), stamp=stamp(1))
    assert bo.stack.bets == {"tie": 500}


@pytest.mark.parametrize(
    ("type_", "words"), [("chat", {"text": "hello"}), ("react", {"reaction": "thanks"})]
)
def test_a_line_sent_again_with_its_key_is_said_once(type_, words):
    felt = Felt()
    mei, bo = felt.seat(1, 2)
    key = str(uuid4())
    for _ in range(chat.LINES_ALLOWED + 1):
        mei.do(type_, **words, key=key)
    bo.do(type_, **words, key=key)
    mei.do(type_, **words)
    mei.do(type_, **words)
    assert [line["tag"] for line in felt.all("chat")] == [mei.tag, bo.tag, mei.tag, mei.tag]
