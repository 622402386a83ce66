from datetime import UTC, date, datetime, timedelta

import pytest

from table.books import reports
from table.books.scope import Scope
from table.models import Account, Entry
from table.play import commands
from table.play.pit import chips
from table.rules.odds import edge
from tests.books import night
from tests.books.evening import BANKER_WINS

pytestmark = pytest.mark.django_db

WEEK = {"first": date(2030, 1, 1), "last": date(2030, 1, 7)}


def report(house_guests=False, **scope):
    return reports.by_day_and_table(Scope(**{**WEEK, **scope}), house_guests=house_guests)


@pytest.fixture(autouse=True)
def in_utc(settings):
    settings.TIME_ZONE = "UTC"


def test_each_stake_is_expected_to_lose_the_edge_of_its_own_hands_game():
    night.play_ez_and_then_standard(night.Party())
    [line] = report(last=date(2030, 12, 31))
    expected = 10_000 * (edge("banker_ez") + edge("banker")) + 500 * edge("dragon_7")
    assert line.figures == reports.Figures(2, 20_500, 500, -29_500, expected)
    assert round(expected) == 246  # 1.018% and 1.058% of 100, and 7.611% of 5.


@pytest.mark.parametrize(
    ("zone", "day", "begins", "hours"),
    [
        ("Asia/Kathmandu", date(2030, 6, 2), datetime(2030, 6, 1, 18, 15, tzinfo=UTC), 24),
        ("Europe/London", date(2030, 3, 31), datetime(2030, 3, 31, 0, tzinfo=UTC), 23),
        ("Europe/London", date(2030, 10, 27), datetime(2030, 10, 26, 23, tzinfo=UTC), 25),
        # Here the clocks skip midnight itself.
        ("America/Havana", date(2030, 3, 10), datetime(2030, 3, 10, 5, tzinfo=UTC), 23),
    ],
)
def test_a_day_runs_from_the_houses_midnight_to_its_next(settings, zone, day, begins, hours):
    settings.TIME_ZONE = zone
    party, moment, one_day = night.Party(), timedelta(microseconds=1), timedelta(days=1)
    table = party.open("main", f"{BANKER_WINS} " * 4)
    ann, ends = party.seat(table, "Ann", 1), begins + timedelta(hours=hours)
    for stake, at in {5: begins - moment, 10: begins, 20: ends - moment, 40: ends}.items():
        party.now = at
        party.bet(table, ann, player=stake)
        party.deal(table)
    lines = report(first=day - 9 * one_day, last=day + 9 * one_day)
    days = [(line.day, line.figures.hands, line.figures.staked) for line in lines]
    assert days == [(day - one_day, 1, 500), (day, 2, 3000), (day + one_day, 1, 4000)]
    assert [line.figures.staked for line in report(first=day, last=day)] == [3000]


def test_a_reversal_counts_on_its_own_day_and_leaves_the_hands_day_as_it_was():
    party = night.Party()
    table, _ = night.play_ez_and_then_standard(party)
    [before] = report()
    party.now += timedelta(days=1)
    chips.reverse(party.order(), table.hands.get(number=1))
    played, reversed_ = report()
    assert played == before
    assert (reversed_.day, reversed_.figures) == (
        date(2030, 1, 2),
        reports.Figures(reversals=20_000),
    )


def test_in_all_is_what_the_ledger_moved_to_the_house_once_boxes_are_collected():
    party = night.Party()
    boxes, eve = night.play_at_a_table_with_boxes(party)
    party.do(boxes, eve, commands.Leave())
    gala, _, _ = night.play_a_night(party)
    won = sum(entry.amount for entry in Entry.objects.filter(target=Account.HOUSE))
    lost = sum(entry.amount for entry in Entry.objects.filter(source=Account.HOUSE))
    assert reports.total(report()).in_all == won - lost
    one, two = (line.figures for line in report(night=gala))
    # Ann was paid back at the second table, for a hand of the first.
    assert (one.hands, one.reversals, one.forfeits) == (3, -one.result, 1000)
    assert (two.hands, two.reversals, two.forfeits) == (2, 0, 0)
    assert [line.figures.commission for line in report(table=boxes)] == [600]


def test_house_guests_count_only_when_asked_for():
    party = night.Party()
    table = party.open("main", BANKER_WINS)
    ann = party.seat(table, "Ann", 1)
    party.do(table, ann, commands.Company(on=True))
    party.bet(table, ann, player=7)
    party.deal(table)
    everything = sum(table.hands.get().wagers.values_list("stake", flat=True))
    assert report()[0].figures.staked == 700 < everything
    assert report(house_guests=True)[0].figures.staked == everything
