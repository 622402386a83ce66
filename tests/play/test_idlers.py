"""While someone queues, a guest who does nothing makes way."""

from datetime import timedelta

import pytest

from table.play.pit import floor
from table.rules.seats import SEATS
from tests.rig.felt import BANKER_WINS, Felt
from tests.rig.party import Party


def full(felt):
    """They sit a second apart from the last seat down, so seat 11 has been idle longest."""
    guests = {}
    for seat in reversed(SEATS):
        guests[seat] = felt.guest(f"Guest {seat}", seat)
        felt.wait(1)
    return guests


def a_full_table():
    felt = Felt()
    return felt, full(felt)


def waiter(felt, name="Ana"):
    guest = felt.guest(name)
    guest.do("queue", on=True)
    return guest


def warned(felt):
    return [seat for seat, entry in felt.seats.items() if entry["stands_at"]]


@pytest.mark.parametrize(("pace", "allowed"), [(1, 180), (0, 180), (0.5, 90), (2, 360)])
def test_the_longest_idler_is_warned_and_then_stood_up_after_three_minutes(pace, allowed):
    felt = Felt(pace=pace)
    stands_at = felt.ms(allowed)
    idler, ana = full(felt)[11], waiter(felt)
    felt.wait(allowed * 5 / 6 - 10.1)
    assert warned(felt) == []
    felt.wait(0.1)
    assert felt.all("seat")[-1]["guest"]["stands_at"] == stands_at
    felt.wait(allowed / 6 - 0.1)
    assert (warned(felt), ana.seat) == ([11], None)
    felt.wait(0.1)
    assert (ana.seat, idler.seat, idler.chips) == (11, None, 1000)
    assert felt.all("seat", guest=None)[-1]["reason"] == "idle"
    felt.wait(3600)
    assert (len(felt.seats), warned(felt)) == (10, [])


def test_nobody_is_hurried_until_someone_queues_and_then_the_warning_is_given_in_full(scene):
    felt, _ = scene(a_full_table)
    felt.wait(3600)
    assert (warned(felt), felt.report.wake_at) == ([], None)
    waiter(felt)
    assert felt.seats[11]["stands_at"] == felt.ms(30)


def test_one_idler_makes_way_for_each_guest_who_waits(scene):
    felt, _ = scene(a_full_table)
    felt.wait(200)
    ana, jun = waiter(felt), waiter(felt, "Jun")
    assert warned(felt) == [10, 11]
    felt.wait(30)
    assert (ana.seat, jun.seat, len(felt.seats)) == (11, 10, 10)


@pytest.mark.parametrize(
    "command",
    [
        {"type_": "sit", "seat": 11},
        {"type_": "ready", "hand": 1},
        {"type_": "bet", "hand": 1, "bets": {"tie": 100}},
        {"type_": "chat", "text": "Still here"},
    ],
    ids=lambda command: command["type_"],
)
def test_doing_something_passes_the_warning_to_the_next_idler(scene, command):
    felt, guests = scene(a_full_table)
    idler = guests[11]
    felt.wait(200)
    waiter(felt)
    idler.do(**command)
    assert warned(felt) == [10]


def test_what_a_browser_does_by_itself_keeps_no_seat(scene):
    felt, guests = scene(a_full_table)
    idler = guests[11]
    felt.wait(200)
    ana = waiter(felt)
    idler.drop()
    idler.come().do("contribute", shoe=1, entropy="ab" * 32)
    idler.do("sync")
    felt.wait(30)
    assert ana.seat == 11


def test_time_spent_in_a_hand_that_a_guest_played_is_not_idle():
    felt = Felt(BANKER_WINS * 2, betting_seconds=600)
    player = full(felt)[11]
    player.bet(banker=10)
    felt.play()
    waiter(felt)
    assert warned(felt) == [10]


def test_the_warning_goes_when_the_seat_is_not_needed(scene):
    felt, guests = scene(a_full_table)
    felt.wait(200)
    waiter(felt).do("queue", on=False)
    assert warned(felt) == []
    waiter(felt)
    guests[1].do("leave")
    assert warned(felt) == []


def test_nobody_is_stood_up_for_a_phone_that_is_asleep_but_a_reload_keeps_the_warning(scene):
    felt, _ = scene(a_full_table)
    felt.wait(200)
    ana = waiter(felt)
    stands_at = felt.ms(30)
    felt.wait(10)
    ana.drop()
    ana.come()
    assert felt.seats[11]["stands_at"] == stands_at
    ana.drop()
    felt.wait(600)
    assert (len(felt.seats), warned(felt)) == (10, [])


def test_nobody_is_stood_up_for_a_guest_whom_the_lock_keeps_out(scene):
    felt, _ = scene(a_full_table)
    waiter(felt)
    felt.change(locked=True)
    felt.wait(600)
    assert len(felt.seats) == 10


def test_a_pause_is_not_idleness(scene):
    felt, _ = scene(a_full_table)
    ana = waiter(felt)
    felt.host(floor.pause, felt.pk)
    felt.wait(600)
    felt.host(floor.resume, felt.pk)
    felt.wait(169.9)
    assert ana.seat is None
    felt.wait(0.1)
    assert ana.seat == 11


def test_a_clock_that_is_set_back_costs_three_minutes_at_most(scene):
    felt, _ = scene(a_full_table)
    ana = waiter(felt)
    felt.wait(150)
    felt.now -= timedelta(days=1)
    felt.decide()
    felt.wait(180)
    assert ana.seat is not None


def test_nobody_makes_way_in_a_tournament():
    party = Party(tables=1, betting_seconds=600)
    [felt] = party.felts
    full(felt)
    party.signal()
    ana = waiter(felt)
    felt.wait(500)
    assert (ana.seat, warned(felt)) == (None, [])
