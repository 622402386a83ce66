"""Whatever a socket sends is answered or refused, and the table goes on."""

import json
from random import Random
from typing import get_args

import pytest
from django.db import transaction
from hypothesis import event, example, given
from hypothesis import strategies as st

from table.live.dealers.mail import Agenda, Request
from table.live.wire import protocol
from table.models import Step
from table.play import show
from table.play.public.messages import Bend
from tests.fuzz import damage
from tests.rig.effort import MIXED_MARKS, counting
from tests.rig.felt import Felt, Visitor
from tests.rig.keeper import Keeper

CARD = {"hand": 1, "side": "banker", "index": 0}
FIELDS = {
    **{type_: {} for type_ in ("leave", "fresh_stack", "sync")},
    **{type_: {"hand": 1} for type_ in ("ready", "pass_shoe", "draw")},
    **{type_: {"on": True} for type_ in ("squeezes", "company", "queue")},
    "sit": {"seat": 5},
    "claim": {"seat": 2},
    "guess": {"tag": 2},
    "sit_out": {"out": True},
    "bet": {"hand": 1, "bets": {"banker": 2500, "tie": 500}},
    "lift": CARD,
    "turn": CARD,
    "bend": {**CARD, "edge": "left", "amount": 0.5, "corner": "top"},
    "contribute": {"shoe": 1, "entropy": "ab" * 32},
    "cut": {"shoe": 1, "position": 200},
    "standings": {"on": True, "rows": 10, "skip": 0},
    "chat": {"text": "Hello"},
    "react": {"reaction": "monkey"},
}
GOOD = [{"type": type_, "id": "1", **fields} for type_, fields in FIELDS.items()]
CHAT = {"type": "chat", "id": "1"}

good = st.sampled_from(GOOD)
# Both servers close a socket whose text frame is not UTF-8.
frames = st.one_of(
    good.flatmap(damage.mutated),
    good.flatmap(lambda command: damage.spliced(json.dumps(command).encode())),
    damage.literals.map(str.encode),
    st.binary(),
).map(lambda content: content.decode(errors="replace"))


def of_the_same_type(value):
    if isinstance(value, dict):
        keys = st.sampled_from(list(value))
        stakes = damage.numbers.map(lambda chips: 100 * chips) | damage.numbers | damage.texts
        return st.dictionaries(keys | keys | damage.texts, stakes, max_size=3)
    return {int: damage.numbers, str: damage.texts, bool: st.booleans()}[type(value)]


def compact(command):
    """As a browser writes it. Escaped, each accent would take six of a frame's characters."""
    return json.dumps(command, ensure_ascii=False).encode(errors="backslashreplace").decode()


def well_typed(command):
    """Most damage stops at the decoder. This gets past it."""
    fields = {
        name: st.just(value) | of_the_same_type(value)
        for name, value in FIELDS[command["type"]].items()
        if name != "side"
    }
    return st.fixed_dictionaries(fields).map(lambda changed: compact(command | changed))


FOR_THE_DEALER = [one for one in GOOD if one["type"] not in ("bend", "standings")]
commands = st.sampled_from(FOR_THE_DEALER).flatmap(well_typed)


def answered(id_, refusal):
    """As a client reads it, which shows that it can be sent."""
    return json.loads(protocol.encoded(protocol.answer(id_, refusal)).encode())


def test_every_command_is_among_those_that_are_damaged():
    decoded = {type(protocol.decode(json.dumps(command))[1]) for command in GOOD}
    assert decoded == set(get_args(protocol.Incoming))


@pytest.mark.long
@damage.examples(400)
@given(frames)
def test_any_frame_is_read_or_refused_as_a_bad_message(frame):
    with damage.no_hang():
        try:
            id_, wish = protocol.decode(frame)
        except protocol.Unreadable as refusal:
            answer = answered(refusal.id, refusal)
            assert answer["code"] == "bad_message"
            assert len(answer["message"]) < 300
        else:
            sent = json.loads(frame, parse_int=float)
            assert type(wish).__struct_config__.tag == sent["type"]
            assert isinstance(wish, Bend) or answered(id_, None)["id"] == sent["id"]


def table_at(moment):
    """Mei has the shoe and Banker's cards, Bo has Player's, and Lin is watching."""
    felt = Felt()
    mei, bo = felt.seat(1, 2)
    lin = felt.guest("Lin")
    mei.bet(banker=25)
    bo.bet(player=10)
    if moment:
        mei.ready()
        bo.ready()
        felt.reach(moment)
    while moment == Step.TURN and felt.round.turned < 2:
        felt.step()
    if moment:
        felt.reach(moment)
    return felt, [mei, bo, lin]


@pytest.mark.long
@pytest.mark.django_db
@pytest.mark.parametrize("moment", [None, Step.CUT, Step.TURN], ids=["bets", "cut", "squeeze"])
def test_any_command_that_is_read_is_done_or_refused_and_a_refusal_changes_nothing(moment):
    felt, visitors = table_at(moment)

    def take(visitor, frame):
        try:
            request = Request(visitor.socket, visitor.tag, *protocol.decode(frame))
        except protocol.Unreadable:
            return
        keeper, revision = Keeper(felt.pk, felt.lease, felt.clock, Random(1)), felt.round.revision
        report = keeper.decide(Agenda(requests=[request]), felt.sockets, revision)
        [(_, refusal)] = report.answers
        answer = answered(request.id, refusal)
        event(answer.get("code", "ok"))
        assert len(answer.get("message", "")) < 300
        assert refusal is None or report.revision == revision
        if report.revision != revision:
            seats = json.loads(protocol.encoded(show.snapshot(report.table)))["seats"]
            assert all(seat["stack"] + sum(seat["bets"].values()) == 100_000 for seat in seats)

    @damage.examples(60)
    @example([(visitors[0], compact(CHAT | {"text": marks})) for marks in damage.MARKS])
    @given(st.lists(st.tuples(st.sampled_from(visitors), commands), min_size=1, max_size=4))
    def send(sent):
        with damage.no_hang(), transaction.atomic():
            for visitor, frame in sent:
                take(visitor, frame)
            transaction.set_rollback(True)

    send()


@pytest.mark.django_db
def test_chat_is_tidied_only_for_a_guest_who_may_speak_and_only_if_it_could_fit():
    felt = Felt()
    nameless, mei, ana = Visitor(felt, None, None), felt.guest("Mei"), felt.guest("Ana")
    for _ in range(5):
        ana.do("chat", text="Monkey!")
    with counting() as effort:
        assert nameless.refused("chat", text="a" + MIXED_MARKS * 1000) == "no_guest"
        assert ana.refused("chat", text="a" + MIXED_MARKS * 1000) == "too_fast"
        assert mei.refused("chat", text="a" * 4097) == "bad_message"
    assert effort.steps == 0
