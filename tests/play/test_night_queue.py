"""Whoever queues at one table of a night is seated at any other."""

import pytest

from table.models import Table
from table.play.house import guests
from table.play.nights import night_queue, night_seats
from table.play.pit import nights
from table.rules.seats import SEATS
from tests.rig.party import Party


def two_full_tables():
    party = Party()
    party.seated = [felt.seat(*SEATS) for felt in party.felts]
    return party


@pytest.fixture
def party(scene):
    return scene(two_full_tables)


def serve(party):
    for night in night_queue.nights_to_serve([felt.pk for felt in party.felts], party.clock):
        night_queue.serve(night, party.clock, party.chance)
    party.decide()


def waiter(felt, name):
    felt.wait(1)
    guest = felt.guest(name)
    guest.do("queue", on=True)
    return guest


def table_of(party, visitor):
    return night_seats.table_of(party.night, visitor.guest)


def queues(party):
    return [[entry["name"] for entry in felt.snapshot["queue"]] for felt in party.felts]


def warned(party):
    return [sum(bool(entry["stands_at"]) for entry in f.seats.values()) for f in party.felts]


def test_a_seat_at_another_table_goes_to_the_guest_who_waits_and_they_are_told(party):
    one, two = party.felts
    ana = waiter(one, "Ana")
    party.seated[1][0].do("leave")
    serve(party)
    assert (one.report.you[ana.tag].elsewhere, queues(party)) == (two.row.slug, [[], []])
    assert {key: two.seats[1][key] for key in ("name", "stack", "away", "expected")} == {
        "name": "Ana",
        "stack": 100_000,
        "away": True,
        "expected": True,
    }


def test_a_table_that_the_host_adds_takes_every_queue_the_longest_wait_first(party):
    waiting = [waiter(party.felts[(n + 1) % 2], f"Guest {n}") for n in range(12)]
    added = party.host(nights.add_table, party.night, {})
    serve(party)
    assert [table_of(party, guest) for guest in waiting] == [added] * 10 + [None] * 2
    assert queues(party) == [["Guest 11"], ["Guest 10"]]


def test_a_sleeping_phone_keeps_its_place_and_is_seated_when_it_wakes(party):
    ana = waiter(party.felts[0], "Ana")
    ana.drop()
    party.seated[1][0].do("leave")
    serve(party)
    assert queues(party) == [["Ana"], []]
    ana.come()
    serve(party)
    assert table_of(party, ana) == party.felts[1].row


def test_nobody_is_sent_to_a_locked_table(party):
    one, two = party.felts
    two.change(locked=True)
    party.seated[1][0].do("leave")
    waiter(one, "Ana")
    serve(party)
    assert queues(party) == [["Ana"], []]


def test_a_guest_who_is_seated_leaves_every_other_queue(party):
    ana = waiter(party.felts[0], "Ana")
    ana.at(party.felts[1]).do("queue", on=True)
    party.seated[1][0].do("leave")
    serve(party)
    assert (table_of(party, ana), queues(party)) == (party.felts[1].row, [[], []])


def test_someone_at_the_door_does_not_get_ahead_of_the_queue(party):
    ana = waiter(party.felts[0], "Ana")
    party.seated[1][0].do("leave")
    late, _ = guests.welcome("Late")
    night_seats.seat_arrival(party.night, late, party.clock, party.chance)
    assert table_of(party, ana) == party.felts[1].row
    assert night_seats.table_of(party.night, late) is None


def test_with_no_room_the_door_leads_to_a_table_where_a_newcomer_can_queue(party):
    party.felts[0].change(locked=True)
    late, _ = guests.welcome("Late")
    assert night_seats.seat_arrival(party.night, late, party.clock) == party.felts[1].row


def test_an_idler_at_a_table_with_no_queue_makes_way_for_a_guest_who_waits_at_another(party):
    one, two = party.felts
    one.wait(200)
    for guest in party.seated[0]:
        guest.do("react", reaction="thanks")
    ana = waiter(one, "Ana")
    serve(party)
    serve(party)
    assert warned(party) == [0, 1]
    two.wait(30)
    serve(party)
    assert (table_of(party, ana), warned(party)) == (two.row, [0, 0])


def test_no_idler_makes_way_while_the_night_has_room(party):
    one, _ = party.felts
    one.wait(200)
    party.host(nights.add_table, party.night, {})
    ana = waiter(one, "Ana")
    assert warned(party) == [0, 0]
    serve(party)
    assert table_of(party, ana) == Table.objects.latest("pk")


def test_once_each_waiter_has_an_idler_warned_no_table_is_locked_again(
    party, django_assert_max_num_queries
):
    party.felts[0].wait(200)
    waiter(party.felts[0], "Ana")
    assert warned(party) == [1, 0]
    with django_assert_max_num_queries(5):
        night_queue.serve(party.night.pk, party.clock, party.chance)
