"""Twin nights, which differ only in what Mei stakes in secret, and in how many taps."""

import re

import pytest
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import Client

from table import models
from table.books import audit
from table.play.pit import chips, finals, floor, tournaments
from table.rules.amounts import CHIP
from tests.protocol import schema
from tests.rig import follower
from tests.rig.felt import BANKER_WINS, START, Visitor, plain
from tests.rig.party import Party, hand

NUMBERED = (models.Guest, models.Night, models.Table, models.Tournament)
# What is drawn by chance for each night or page, whoever bets.
BY_CHANCE = re.compile(r'felt-\d+|(csrfmiddlewaretoken|again)" value="\w+')

USUAL = [{"banker": 5}]
TWINS = {
    "more": [{"banker": 100}],
    "the other side": [{"player": 5}],
    "under the minimum": [{"tie": 1}],
    "many taps": [{"player": 5}, {"player": 10}, {"player": 10}, {"banker": 60, "tie": 5}],
}


class Twin(Party):
    """Ana hosts it, and sits beside Mei. Jun is at the other table, and Cy has no seat."""

    def __init__(self, in_final):
        super().__init__(BANKER_WINS * 4, pace=0)
        self.east, self.west = self.felts
        self.mei, self.ana = self.east.guest("Mei", 1), self.east.guest("Ana", 2)
        self.jun, self.cy = self.west.guest("Jun", 1), self.east.guest("Cy")
        self.nobody = Visitor(self.east, None, None).come()
        models.Night.objects.update(started_by=self.ana.guest)
        models.Attendee.objects.create(
            night=self.night, guest=self.ana.guest, host=True, seen_at=self.clock()
        )
        self.signal(hands=1, final=(2, 1), secret_hands=1)
        if in_final:
            hand({self.mei: {"banker": 20}, self.ana: {"banker": 20}})
            hand({self.jun: {}})
            self.host(finals.start_final, self.night)
        self.east.change(pace=1)

    def told_to_others(self):
        """By the last batch, and by anything that they can ask."""
        report, others = self.east.report, (self.ana, self.cy, self.nobody)
        pushed = [visitor.socket in report.snapshot_for for visitor in others]
        report = self.east.decide(requests=[visitor.request("sync") for visitor in others])
        board = self.board
        return {
            "pushed": pushed,
            "wire": [*self.east.wire, *self.west.wire],
            "snapshots": [report.own_snapshot(one.tag) or report.snapshot for one in others],
            "you": [report.you.get(one.tag) for one in others],
            "beat": [report.version, report.watchers, report.wake_at],
            "board": [board.mark, board.overview(START), board.document.plain(START).decode()],
            "pages": [board.page(0, 9, one.tag) for one in (*others, self.jun)],
        }

    def routes(self):
        browser, night, table = Client(), self.night.slug, self.east.row.slug
        browser.cookies["guest"] = self.ana.secret
        paths = [
            *(f"/api/nights/{night}/{route}" for route in ("desk", "results")),
            *(f"/api/tables/{table}/{route}" for route in ("my-hands", "odds")),
            *("/", f"/nights/{night}/", f"/nights/{night}/results/"),
        ]
        answers = [browser.get(path) for path in paths]
        assert [answer.status_code for answer in answers] == [200] * len(paths)
        return [answer.text for answer in answers]


def moments(taps, in_final):
    """All that the others can learn at each moment until bets close, and then just after."""
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), NUMBERED):
            cursor.execute(statement)
        twin = Twin(in_final)
        east, mei, ana = twin.east, twin.mei, twin.ana
        seen = []
        for act in (
            lambda: [mei.bet(**bets) for bets in taps],
            lambda: ana.bet(player=10),
            lambda: mei.do("sit", seat=5),
            lambda: (mei.drop(), mei.come()),
            lambda: twin.host(chips.give, mei.stack, CHIP),
            lambda: (twin.host(floor.pause, east.pk), twin.host(floor.resume, east.pk)),
            mei.ready,
        ):
            act()
            seen.append(twin.told_to_others())
        seen.append(twin.routes())
        ana.ready()
        seen.append(twin.told_to_others())
        transaction.set_rollback(True)
    return [BY_CHANCE.sub("", str(plain(moment)).replace(twin.night.slug, "")) for moment in seen]


@pytest.mark.long
@pytest.mark.parametrize("in_final", [False, True], ids=["qualifying", "final"])
def test_nights_that_differ_only_in_a_secret_bet_cannot_be_told_apart(in_final):
    *usual, turned_over = moments(USUAL, in_final)
    for name, taps in TWINS.items():
        *twin, then = moments(taps, in_final)
        assert twin == usual, name
        assert then != turned_over


def three():
    night = Party(BANKER_WINS * 6, tables=1)
    return night, night.felts[0], *night.felts[0].seat(1, 2, 3)


@pytest.fixture
def table(scene):
    yield scene(three)
    assert list(audit.faults()) == []


def own_seat(visitor):
    """In the snapshot that the last batch sent them."""
    report = visitor.felt.report
    assert visitor.socket in report.snapshot_for
    snapshot = plain(report.own_snapshot(visitor.tag) or report.snapshot)
    [seat] = (seat for seat in snapshot["seats"] if seat["tag"] == visitor.tag)
    assert seat["stack"] == report.you[visitor.tag].stack
    return seat["bets"], seat["stack"]


def test_only_the_last_hands_of_each_round_are_secret(table):
    night, felt, mei, *_ = table
    night.signal(hands=2, final=(2, 3), secret_hands=1)
    secret = []
    for number in range(5):
        if number == 2:
            night.host(finals.start_final, night.night)
        [event] = (one for one in mei.bet(banker=5) if one["type"] == "bets")
        secret.append(event.get("secret", False))
        assert bool(event["bets"]) != secret[-1]
        felt.until("result")
        felt.wait(5)
    night.host(tournaments.end_tournament, night.night)
    assert secret == [False, True, False, False, True]
    assert mei.bet(banker=5)[0]["bets"] == {"banker": 500}


def test_its_owner_is_sent_the_truth_whenever_the_others_are_told_of_their_seat(table):
    night, _, mei, *_ = table
    night.signal(hands=1, secret_hands=1)
    [event] = mei.bet(banker=10)
    assert (event["bets"], event["stack"]) == ({}, 10_000)
    assert own_seat(mei) == ({"banker": 1000}, 9000)
    assert mei.bet(player=30) == []
    assert own_seat(mei) == ({"player": 3000}, 7000)
    for act in (mei.ready, lambda: mei.do("squeezes", on=False), lambda: mei.do("sync")):
        act()
        assert own_seat(mei) == ({"player": 3000}, 7000)
    [event] = mei.bet()
    assert (event["bets"], event["stack"], "secret" in event) == ({}, 10_000, False)


def test_all_are_turned_over_just_before_closed_and_the_earlier_of_equals_squeezes(table):
    night, felt, mei, ana, jun = table
    night.signal(hands=1, secret_hands=1)
    for guest, chips_ in ((mei, 5), (ana, 5), (ana, 20), (mei, 20)):
        guest.bet(player=chips_)
    jun.do("sit_out", out=True)
    at = felt.heard.index(felt.until("closed"))
    assert [
        (one["type"], one["seat"], one["bets"], one["stack"]) for one in felt.heard[at - 3 : at]
    ] == [
        ("bets", 1, {"player": 2000}, 8000),
        ("bets", 2, {"player": 2000}, 8000),
        ("bets", 3, {}, 10_000),
    ]
    assert felt.all("seat", at)[0]["guest"]["sitting_out"]
    assert felt.round.squeezers["player"] == ana.tag
    assert schema.faults(felt.heard) == []


def test_a_released_client_keeps_true_stacks_through_a_void_a_leaver_and_a_final(table):
    night, felt, mei, ana, jun = table
    state, start = follower.view(felt.snapshot), len(felt.wire)

    def check():
        assert follower.follow(state, felt.wire[start:]) == follower.view(felt.snapshot)

    night.signal(hands=2, final=(2, 1), secret_hands=2)
    for act in (
        lambda: [mei.bet(banker=20), mei.bet(player=30), ana.bet(tie=1), jun.bet(banker=50)],
        lambda: night.host(floor.void, felt.pk, felt.hand),
        lambda: [mei.bet(banker=20), mei.bet(banker=40), jun.bet(banker=50), jun.do("leave")],
        felt.play,
        lambda: [ana.bet(player=20), felt.until("result")],
        lambda: night.host(finals.start_final, night.night),
        felt.play,
        lambda: [mei.bet(banker=20), felt.until("result")],
    ):
        act()
        check()
    known = follower.follow(state, felt.wire[start:])["seats"]
    assert known[1]["stack"] == mei.stack.chips == 11_900


def test_a_hand_that_becomes_the_last_by_a_stop_is_secret_from_then_on(table):
    night, felt, mei, *_ = table
    night.signal(hands=9, secret_hands=1)
    mei.bet(banker=20)
    night.host(tournaments.stop_tournament, night.night)
    assert own_seat(mei) == ({"banker": 2000}, 8000)
    assert (felt.wire[-1]["seats"][0]["bets"], felt.wire[-1]["seats"][0]["stack"]) == ({}, 10_000)
    assert mei.bet(banker=40) == []
    felt.until("closed")
    assert felt.all("bets", seat=1)[-1]["bets"] == {"banker": 4000}
