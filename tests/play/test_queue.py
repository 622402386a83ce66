import pytest

from table.play.pit import people
from table.rules.seats import SEATS
from tests.rig.felt import BANKER_WINS, Felt


@pytest.fixture
def felt():
    return Felt(BANKER_WINS * 2)


def line_up(felt, *names):
    waiting = [felt.guest(name) for name in names]
    for guest in waiting:
        guest.do("queue", on=True)
    return waiting


def names(felt):
    assert felt.all("queue")[-1]["queue"] == felt.snapshot["queue"]
    return [entry["name"] for entry in felt.snapshot["queue"]]


def test_a_freed_seat_goes_to_the_first_in_the_queue_before_anyone_can_take_it(felt):
    seated = felt.seat(*SEATS)
    ana, jun, lee = line_up(felt, "Ana", "Jun", "Lee")
    assert ana.do("queue", on=True) == seated[0].do("queue", on=True) == []
    jun.do("queue", on=False)
    seated[2].do("leave")
    assert (felt.report.you[ana.tag].seat, ana.chips, names(felt)) == (3, 1000, ["Lee"])
    assert lee.refused("sit", seat=3) == "seat_taken"


def test_with_a_seat_free_the_queue_is_a_seat_at_once(felt):
    [ana] = line_up(felt, "Ana")
    assert (ana.seat, names(felt)) == (1, [])


def test_a_sleeping_phone_is_passed_over_and_keeps_its_place_only_while_the_table_is_full(felt):
    seated = felt.seat(*SEATS)
    ana, jun = line_up(felt, "Ana", "Jun")
    ana.drop()
    seated[0].do("leave")
    assert (jun.seat, names(felt)) == (1, ["Ana"])
    seated[1].do("leave")
    assert (2 in felt.seats, names(felt)) == (False, [])


def test_a_ban_or_a_lock_takes_a_guest_out_of_the_queue(felt):
    seated = felt.seat(*SEATS)
    ana, _ = line_up(felt, "Ana", "Jun")
    ana.drop()
    felt.host(people.ban, ana.guest)
    assert names(felt) == ["Jun"]
    felt.change(locked=True)
    seated[0].do("leave")
    assert (len(felt.seats), names(felt)) == (9, [])


def test_house_guests_make_way_for_the_whole_queue_as_soon_as_they_are_paid(felt):
    seated = felt.seat(*SEATS[:7])
    seated[0].do("company", on=True)
    seated[0].ready()
    felt.reach("draw")
    line_up(felt, "Ana", "Jun", "Lee")
    assert names(felt) == ["Jun", "Lee"]
    felt.until("result")
    assert names(felt) == []
    assert [entry["house"] for entry in felt.seats.values()] == [None] * 10
