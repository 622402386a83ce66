"""A rehearsal, on a clock that the test moves, with the chore that a server would do for its TV."""

from datetime import timedelta
from random import Random

import pytest

from table.books import audit, exports, reports, standings
from table.books.evenings import programme, results
from table.books.scope import Scope
from table.live.chores import REHEARSAL_SECONDS
from table.models import Entry, Stack
from table.play.pit import finals, nights, rehearsal, tournaments
from table.rules.amounts import CHIP
from tests.rig.felt import START, Clock, Felt
from tests.rig.party import Party


class Rehearsal(Party):
    def __init__(self, seed=1):
        self.clock, self.chance = Clock(), Random(seed)
        self.night = rehearsal.start(self.order(), "Rehearsal")
        rows = self.night.tables.order_by("pk")
        self.felts = [Felt(opened=row, clock=self.clock, seed=seed + row.pk) for row in rows]

    def tick(self, seconds=REHEARSAL_SECONDS):
        end = self.clock.now + timedelta(seconds=seconds)
        while due := [one for one in self.felts if (one.report.wake_at or end) < end]:
            min(due, key=lambda one: one.report.wake_at).step()
        self.clock.now = end
        for night_id in rehearsal.due([self.night.slug], end):
            rehearsal.move_on(night_id, self.clock, self.chance)
            self.decide()

    def run_to(self, act, seconds=REHEARSAL_SECONDS):
        """Returns how long it has taken."""
        while self.act != act:
            assert self.clock.now < START + timedelta(hours=1)
            self.tick(seconds)
        return self.clock.now - START

    @property
    def act(self):
        event = self.tournament
        return programme.of(event, self.clock.now).act if event else "arrivals"


@pytest.fixture(autouse=True)
def honest_books(_database):
    yield
    assert list(audit.faults()) == []


@pytest.fixture
def small(monkeypatch):
    """Of two tables and few hands."""
    for name, value in {"HEADS": 20, "HANDS": 1, "FINAL": tournaments.FinalTable(8, 1)}.items():
        monkeypatch.setattr(rehearsal, name, value)
    return Rehearsal()


@pytest.mark.long
def test_it_reaches_the_awards_within_five_minutes_closes_and_counts_in_no_report():
    evening = Rehearsal()
    evening.run_to("playing")
    assert [len(felt.seats) for felt in evening.felts] == [9] * 4
    assert evening.run_to("awards", 3) <= timedelta(minutes=5)
    found = results.of_night(evening.night)
    [(_, rows)] = found.tournaments
    assert [(row.place, row.finalist) for row in rows] == [(n, n <= 8) for n in range(1, 37)]
    assert len({row.name for row in rows}) == 36
    assert found.awards
    assert {entry.amount % CHIP for entry in Entry.objects.all()} == {0}

    assert evening.night.is_open
    evening.tick(rehearsal.AFTER_THE_PODIUM.total_seconds())
    assert evening.night.is_over
    assert rehearsal.due([evening.night.slug], evening.clock.now) == []
    lines = reports.by_day_and_table(Scope(first=START.date(), last=START.date()))
    figures = reports.total(lines)
    assert (figures.staked, figures.in_all) == (0, 0)
    assert [*exports.rankings(Scope())][1:] == []
    assert [*exports.rankings(Scope(night=evening.night))][1][4] == rows[0].tag


def test_a_person_plays_among_them_and_their_leaving_sends_nobody_home(small):
    mei, ana = small.felts[0].guest("Mei", 1), small.felts[1].guest("Ana", 1)
    small.run_to("playing")
    mei.bet(banker=500)
    ana.do("leave")
    assert [len(felt.seats) for felt in small.felts] == [9, 8]
    small.run_to("awards", 5)
    names = [row.name for row in standings.of_tournament(small.tournament)]
    assert (len(names), "Mei" in names, "Ana" in names) == (18, True, True)


def test_its_tables_take_no_company_who_could_be_entered_twice(small):
    for felt in small.felts:
        assert felt.guest(seat=1).refused("company", on=True) == "no_company"
        assert not felt.snapshot["table"]["company_allowed"]


def test_a_pause_holds_it_and_a_host_may_take_a_step_sooner(small):
    small.host(nights.pause, small.night)
    small.tick()
    assert not Stack.objects.exists()
    small.host(nights.resume, small.night)
    small.tick()
    small.signal(hands=1, final=(2, 1))
    small.run_to("interval", 5)
    small.host(finals.start_final, small.night)
    small.run_to("awards", 5)
    assert len(small.podium) == rehearsal.ARRIVE_TOGETHER


def test_a_step_that_the_pit_refuses_is_left_to_the_host(small):
    small.tick()
    small.signal(hands=1, final=(2, 1))
    small.run_to("interval", 5)
    small.host(nights.change_tables, small.night, {"minimum": 200})
    small.tick(60)
    assert small.act == "interval"
    small.host(finals.skip_final, small.night)
    assert small.act == "podium"


def test_two_at_once_share_their_house_guests_and_no_other_night_is_moved_on(small):
    other, real = Rehearsal(seed=2), Party()
    for evening in (small, other):
        evening.run_to("playing")
    assert small.podium == other.podium
    assert rehearsal.due([real.night.slug], START) == []
