"""What a batch costs in statements, and that the table kept between batches is never stale."""

import re
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from table.live.dealers.mail import Agenda, Request
from table.models import Round
from table.play import commands, pit
from table.play.store import faults
from table.rules.seats import SEATS
from tests.rig.felt import BANKER_WINS, Felt
from tests.rig.keeper import Keeper


def statements(act):
    with CaptureQueriesContext(connection) as captured:
        act()
    sent = (one for query in captured for one in query["sql"].split("; "))
    # A prepared statement's name begins with its verb.
    verbs = (re.match(r"(?:EXECUTE )?([A-Z]+)", one)[1] for one in sent)
    return [verb for verb in verbs if verb not in ("SAVEPOINT", "RELEASE", "SET", "PREPARE")]


class Dealer:
    def __init__(self, felt):
        self.keeper, self.heard = Keeper(felt.pk, felt.lease, felt.clock, felt.chance), None
        self.decide()

    def decide(self, *asked, commit=True):
        requests = [Request(guest.socket, guest.tag, "1", command) for guest, command in asked]
        with transaction.atomic():
            report = self.keeper.decide(Agenda(requests=requests), {}, self.heard)
            transaction.set_rollback(not commit)
        if commit:
            self.keeper.committed(report)
            self.heard = report.revision
        return [refusal and refusal.code for _, refusal in report.answers]


def bet(chips, hand=1):
    return commands.Bet(hand, {"banker": chips * 100, "tie": 100})


def test_a_bet_takes_one_read_and_three_writes_and_an_empty_batch_one_read():
    felt = Felt()
    mei, *_ = felt.seat(*SEATS)
    dealer = Dealer(felt)
    assert statements(lambda: dealer.decide((mei, bet(5)))) == ["SELECT", *["UPDATE"] * 2, "INSERT"]
    assert statements(dealer.decide) == ["SELECT"]


def test_commands_that_have_waited_cost_one_more_read_however_many_they_are():
    felt = Felt()
    guests = felt.seat(*SEATS)
    sent_at = felt.now - timedelta(seconds=3)
    late = [Request(one.socket, one.tag, "1", bet(5), sent_at) for one in guests]
    sent = statements(lambda: felt.decide(requests=late))
    assert sent == [*["SELECT"] * 2, *["UPDATE"] * 2, "INSERT"]
    assert [refusal for _, refusal in felt.report.answers] == [None] * len(SEATS)


def test_settling_a_full_table_takes_as_many_statements_late_in_a_shoe_as_early():
    felt = Felt(BANKER_WINS * 40, pace=0)
    guests = felt.seat(*SEATS)
    dealer = Dealer(felt)

    def hand(number):
        asked = [
            (g, command) for g in guests for command in (bet(5, number), commands.Ready(number))
        ]
        return statements(lambda: dealer.decide(*asked))

    costs = [hand(number) for number in range(1, 31)]
    # The round, the ten stacks; the hand, its wagers, their entries; the commit's messages.
    assert costs[1] == costs[-1] == ["SELECT", *["UPDATE"] * 2, *["INSERT"] * 4]
    assert felt.row.hands.count() == 30


def test_a_batch_that_was_rolled_back_leaves_nothing_behind():
    felt = Felt()
    mei = felt.guest(seat=1)
    dealer = Dealer(felt)
    dealer.decide((mei, bet(5)), commit=False)
    # Another process takes the revision that the lost batch would have had.
    felt.guest("Jun")
    dealer.decide((mei, bet(5)))
    assert mei.stack.bets == {"banker": 500, "tie": 100}


def test_tables_that_were_loaded_together_are_read_again_apart_and_within_two_minutes():
    def seconds_kept():
        felt = Felt()
        dealer = Dealer(felt)
        for seconds in range(1, 121):
            felt.now += timedelta(seconds=1)
            if len(statements(dealer.decide)) > 1:
                return seconds
        return None

    first, second = seconds_kept(), seconds_kept()
    assert 60 < min(first, second) < max(first, second)


def test_a_change_made_elsewhere_is_seen_at_the_next_batch():
    felt = Felt()
    mei = felt.guest(seat=1)
    dealer = Dealer(felt)
    pit.change_table(felt.pk, {"minimum": 10}, felt.clock)
    assert dealer.decide((mei, bet(5))) == ["below_minimum"]


def test_a_fault_noted_by_another_process_is_cleared_by_a_batch_that_succeeds():
    felt = Felt()
    dealer = Dealer(felt)
    with pytest.raises(ZeroDivisionError) as raised:
        _ = 1 / 0
    faults.note(felt.pk, raised.value)
    dealer.decide()
    assert Round.objects.get(pk=felt.pk).fault == ""
