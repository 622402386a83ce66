"""What an organiser is offered: a tournament for a length of time, and the party's stakes."""

from itertools import product

import pytest

from table.models import Entry, Squeeze, Table
from table.models.tables import MOST_CHIPS, SLOWEST_PACE
from table.play.pit import nights, plans, tournaments
from table.rules.amounts import CHIP
from tests.rig.felt import BANKER_WINS, Felt
from tests.rig.party import Party

BANKER_WINS_WITH_6 = "KS 6H 2D QC KD "


def test_every_plan_can_be_started_and_a_longer_one_is_never_shorter():
    limits = ((1, 1), (10, 500), (MOST_CHIPS, MOST_CHIPS))
    for seconds, pace, squeeze, (least, most), heads in product(
        (5, 3600), (0, 1, SLOWEST_PACE), Squeeze, limits, (0, 1, 3, 4, 5, 40, 500)
    ):
        table = Table(
            betting_seconds=seconds, pace=pace, squeeze=squeeze, minimum=least, maximum=most
        )
        offered = plans.plans(table, heads)
        assert [plan.hands for plan in offered] == sorted(plan.hands for plan in offered)
        for plan in offered:
            assert 1 <= plan.secret_hands < plan.final_hands <= plan.hands <= tournaments.MOST_HANDS
            assert least <= plan.stack <= MOST_CHIPS
            assert plan.final_seats in (tournaments.FINAL_SEATS if heads >= 4 else [0])
            assert plan.final_seats <= heads / 2


@pytest.mark.long
def test_half_an_hour_for_forty_takes_about_that_if_nobody_hurries():
    party = Party(tables=1, **nights.PARTY)
    [felt] = party.felts
    plan = plans.plans(felt.row, 40)[1]
    assert (plan.minutes, plan.final_seats, plan.stack) == (30, 8, 1000)
    mei, _ = felt.seat(1, 2)
    start, sample = felt.now, 8
    for _ in range(sample):
        mei.bet(banker=10)
        felt.play()
    a_hand = (felt.now - start).total_seconds() / sample
    assert 22 < a_hand * (plan.hands + plan.final_hands) / 60 < 38


def test_a_party_table_takes_banker_in_twos_and_pays_only_whole_chips():
    felt = Felt(BANKER_WINS_WITH_6 * 6, pace=0, **nights.PARTY)
    mei = felt.guest(seat=1)
    mei.do("company", on=True)
    assert felt.snapshot["table"]["even_stakes"]
    assert mei.refused("bet", hand=1, bets={"banker": 15 * CHIP}) == "bad_amount"
    for bets in ({"player": 15}, {"banker": 14, "tie": 1}, {"banker": 500}, {"banker": 10}):
        mei.bet(**bets)
        mei.ready()
    assert mei.chips == 1000 - 15 + 7 - 1 + 250 + 5
    assert {entry.amount % CHIP for entry in Entry.objects.all()} == {0}


def test_a_house_guest_with_an_odd_stack_goes_all_in_on_an_even_stake():
    felt = Felt(BANKER_WINS * 3, pace=0, **nights.PARTY | {"stack": 11})
    mei = felt.guest(seat=1)
    mei.do("company", on=True)
    for _ in range(2):
        mei.ready()
    stakes = [pay["stake"] for result in felt.all("result") for pay in result["payouts"]]
    assert {stake % (2 * CHIP) for stake in stakes} == {0}


@pytest.mark.parametrize("limits", [{"minimum": 5}, {"maximum": 501}])
def test_even_stakes_need_even_limits(limits):
    party = Party(tables=1, **nights.PARTY)
    assert "even minimum" in party.host_is_refused(nights.change_tables, party.night, limits)
