"""A kept board is trusted for as long as its mark stands, so every change must move the mark."""

import gzip
import json
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from table.leaderboard import board, venues
from table.leaderboard.venues import Venue
from table.models import Claim
from table.play.house import guests
from table.play.pit import chips, floor, nights, people, tournaments
from table.rules.seats import SEATS
from tests.protocol import schema
from tests.rig.felt import BANKER_WINS, Felt, plain
from tests.rig.party import Party

pytestmark = pytest.mark.django_db

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def board_of(party):
    return board.work_out(Venue(is_night=True, pk=party.night.pk))


class Evening:
    """Mei sits at the first table and Bo at the second. Lin won a hand, and has gone home."""

    def __init__(self):
        self.party = Party(BANKER_WINS * 4, pace=0)
        self.first, self.second = self.party.felts
        self.lin = self.first.guest("Lin", seat=2)
        self.lin.bet(banker=20)
        self.first.play(self.lin)
        self.lin.do("leave")
        self.lin.drop()
        self.mei, self.bo = self.first.guest("Mei", seat=1), self.second.guest("Bo", seat=1)
        self.host, self.night = self.party.host, self.party.night

    def win(self):
        self.mei.bet(banker=20)
        self.first.play(self.mei)

    def return_lins_seat(self):
        claim = Claim.objects.create(
            asker=self.lin.guest, wanted=self.bo.guest, table=self.first.row, at=NOW
        )
        self.host(people.return_seat, claim)


CHANGES = {
    "a result": Evening.win,
    "sitting": lambda e: e.first.guest("Jo", seat=5),
    "leaving": lambda e: e.mei.do("leave"),
    "a new name, from home": lambda e: guests.rename(e.lin.guest, "Ling"),
    "a portrait, from home": lambda e: guests.choose_portrait(e.lin.guest, 7),
    "a host's new name": lambda e: e.host(people.rename, e.lin.guest, "Ling"),
    "a ban": lambda e: e.host(people.ban, e.lin.guest),
    "an erasure": lambda e: e.host(people.erase, e.lin.guest),
    "a stand-in": Evening.return_lins_seat,
    "a reversal": lambda e: e.host(chips.reverse, e.first.row.hands.get()),
    "a pause": lambda e: e.host(floor.pause, e.second.pk),
    "a void": lambda e: e.host(floor.void, e.second.pk, 1),
    "an announcement": lambda e: e.host(floor.announce, e.second.pk, "Supper"),
    "a table's name": lambda e: e.second.change(name="The snug"),
    "closing": lambda e: e.second.change(closed=True),
    "another table": lambda e: e.host(nights.add_table, e.night, {}),
    "a tournament": lambda e: e.party.signal(),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_whatever_changes_a_nights_board_raises_its_mark(scene, change):
    evening = scene(Evening)
    before = board_of(evening.party)
    change(evening)
    after = board_of(evening.party)
    assert after.document.plain(NOW) != before.document.plain(NOW)
    assert after.mark > before.mark


def test_a_tournaments_board_never_changes_under_one_mark():
    party, seen = Party(BANKER_WINS * 4), {}

    def look():
        now = board_of(party)
        assert seen.setdefault(now.mark, now.document.plain(NOW)) == now.document.plain(NOW)

    first, second = party.felts
    mei, _ = first.seat(1, 2)
    [bo] = second.seat(1)
    mei.bet(banker=20)
    look()
    party.signal(hands=2)
    look()
    bo.do("leave")
    for felt in party.felts:
        while felt.phase != "waiting":
            look()
            felt.step()
    look()
    assert board_of(party).podium
    party.host(tournaments.end_tournament, party.night)
    look()


def test_bets_and_cards_leave_the_mark_alone_until_the_result():
    felt = Felt(BANKER_WINS)
    mei, bo = felt.seat(1, 2)
    venue = Venue(is_night=False, pk=felt.pk)
    before = venues.marks([venue])
    mei.bet(banker=20)
    bo.do("chat", text="Good luck")
    while not felt.all("result"):
        assert venues.marks([venue]) == before
        assert [row.net for row in board.work_out(venue).rows] == [0, 0]
        felt.step()
    assert venues.marks([venue])[venue] > before[venue]


@pytest.mark.house("embedded")
def test_a_mark_is_read_without_going_through_the_guests():
    party = Party(tables=1)
    with CaptureQueriesContext(connection) as captured:
        venues.marks([Venue(is_night=True, pk=party.night.pk)])
    [query] = captured
    plan = [row[3] for row in connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}")]
    assert [step for step in plan if "SCAN" in step] == []
    assert all("guest_edited" in step for step in plan if "table_stack" in step)


def test_a_page_has_its_guests_own_row_and_marks_namesakes_who_are_on_another():
    party = Party(BANKER_WINS, tables=1, pace=0)
    [felt] = party.felts
    names = ["Mei", "Bo", "Jo", "Lin", "Ann", "Sam", "MEI"]
    visitors = [felt.guest(name, seat) for name, seat in zip(names, SEATS, strict=False)]
    party.signal(hands=1)
    party.decide()
    for visitor in visitors:
        visitor.bet(banker=40 if visitor is visitors[0] else 20)
        visitor.ready()
    page = plain(board_of(party).page(skip=0, rows=2, tag=visitors[-1].tag))
    assert schema.faults([page, plain(board_of(party).overview(NOW))]) == []
    assert [(row["name"], row.get("namesake")) for row in page["rows"]] == [
        ("Mei", True),
        ("Bo", None),
    ]
    assert (page["count"], page["you"]["name"], page["you"]["place"]) == (7, "MEI", 2)
    steps = [(step["place"], step["count"], len(step["guests"])) for step in page["podium"]]
    assert steps == [(1, 1, 1), (2, 6, 4)]
    assert [row.name for row in board_of(party).page(skip=5, rows=9, tag=None).rows] == names[5:]


def test_the_compressed_answer_is_the_plain_one_at_any_time(scene):
    document = board_of(scene(Evening).party).document
    for now in (NOW, NOW.replace(year=2999)):
        assert gzip.decompress(document.gzipped(now)) == document.plain(now)
        assert json.loads(document.plain(now))["now"] == now.timestamp() * 1000
        assert document.length(now) == len(document.plain(now))
