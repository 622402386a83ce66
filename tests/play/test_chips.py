"""Gifts, takings and reversals."""

import pytest

from table.books import audit, standings
from table.models import Action, Entry, Hand, Wager
from table.play.pit import chips
from tests.rig.felt import BANKER_WINS, TIE, Felt


@pytest.fixture
def felt():
    return Felt(BANKER_WINS + TIE * 2, pace=0)


def test_a_gift_and_a_taking_are_seen_at_once_and_are_not_winnings(felt):
    mei = felt.guest(seat=1)
    for amount, kind, left in ((25_050, "gift", 1250.5), (-5000, "taken", 1200.5)):
        felt.host(chips.give, mei.stack, amount, order=felt.order("Birthday"))
        assert felt.all("adjusted", seat=1, amount=amount)
        assert felt.all("seat")[-1]["guest"]["stack"] == felt.report.you[mei.tag].stack
        entry = Entry.objects.latest("pk")
        assert (mei.chips, entry.kind, entry.amount) == (left, kind, abs(amount))
        assert (entry.action.by, entry.action.reason) == ("boss", "Birthday")
    assert standings.of_table(felt.row)[0].net == 0


def test_a_guest_who_has_stood_up_finds_a_gift_on_returning(felt):
    mei = felt.guest(seat=1)
    mei.do("leave")
    felt.host(chips.give, mei.stack, 100)
    mei.do("sit", seat=2)
    assert (mei.chips, felt.all("adjusted")) == (1001, [])


def test_a_gift_sent_twice_is_given_once(felt):
    mei, order = felt.guest(seat=1), felt.order()
    felt.host(chips.give, mei.stack, 100, order=order)
    assert "already done" in felt.host_is_refused(chips.give, mei.stack, 100, order=order)


def test_a_refused_gift_does_not_use_up_its_key(felt):
    mei, order = felt.guest(seat=1), felt.order()
    for amount in (0, 10**12, -(10**30)):
        assert "must be from" in felt.host_is_refused(chips.give, mei.stack, amount, order=order)
    assert "reason" in felt.host_is_refused(chips.give, mei.stack, 100, order=felt.order(""))
    mei.bet(banker=400)
    assert "has 600 chips" in felt.host_is_refused(chips.give, mei.stack, -60_001, order=order)
    felt.host(chips.give, mei.stack, -60_000, order=order)
    assert (mei.chips, mei.stack.bets) == (0, {"banker": 40_000})


@pytest.mark.parametrize("boxes", [False, True])
def test_a_reversal_puts_everyone_back_by_new_entries_alone(felt, boxes):
    felt.change(commission_boxes=boxes)
    mei, ana = felt.seat(1, 2)
    mei.bet(banker=100, tie=10)
    ana.bet(player=50)
    felt.play(mei, ana)
    ana.do("leave")
    history = [list(model.objects.values()) for model in (Hand, Wager, Entry)]
    order = felt.order("Wrong table")
    felt.host(chips.reverse, Hand.objects.get(), order=order)
    assert [(guest.stack.spare, guest.stack.net) for guest in (mei, ana)] == [(100_000, 0)] * 2
    assert felt.all("adjusted", seat=1, kind="reversal", amount=-8500, hand=1)
    kept = Entry.objects.exclude(kind="reversal")
    assert [list(rows.values()) for rows in (Hand.objects, Wager.objects, kept)] == history
    assert Action.objects.get().entries.count() == 3
    assert "already done" in felt.host_is_refused(chips.reverse, Hand.objects.get(), order=order)
    assert "already been reversed" in felt.host_is_refused(chips.reverse, Hand.objects.get())
    assert list(audit.faults()) == []


@pytest.mark.parametrize("collected", [False, True])
def test_a_reversed_win_leaves_no_commission_owed_on_it(collected):
    felt = Felt(BANKER_WINS * 3, pace=0, commission_boxes=True)
    [mei] = felt.seat(1)
    mei.bet(banker=100)
    felt.play(mei)
    if collected:
        mei.do("leave")
        mei.do("sit", seat=1)
    mei.bet(banker=20)
    felt.play(mei)
    felt.host(chips.reverse, Hand.objects.get(number=1))
    assert (mei.chips, mei.stack.owed, mei.stack.net) == (1020, 100, 1900)
    assert list(audit.faults()) == []
    mei.do("leave")
    assert mei.chips == 1019
    assert list(audit.faults()) == []


def test_a_reversal_that_one_guest_cannot_cover_is_made_for_nobody(felt):
    felt.change(stack=100)
    loser, winner = felt.seat(1, 2)
    loser.bet(player=50)
    winner.bet(banker=100)
    felt.play(loser, winner)
    winner.bet(player=101)
    hand = Hand.objects.get()
    assert "this would take 95" in felt.host_is_refused(chips.reverse, hand)
    assert "reason" in felt.host_is_refused(chips.reverse, hand, order=felt.order(""))
    winner.bet(player=100)
    felt.host(chips.reverse, hand)
    assert (loser.chips, winner.chips) == (100, 0)
