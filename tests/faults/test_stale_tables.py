"""A process keeps each table in memory between ticks, while others change it in the database."""

import pytest

from tests.faults.guests import new_slip, play_a_hand, play_out
from tests.rig.client import guest_cookie

# The store is the same on either server. Each pass's database has its own locks.
pytestmark = pytest.mark.server("daphne")


def order(house, slug, *actions):
    """From a process of its own."""
    done = house.office.run(
        *("shell", "-v0", "-c"),
        "from table.play import pit; from table.play.pit import floor\n"
        f"for action in {actions}: "
        f"getattr(floor, action)(pit.Order('boss', 'A test'), {house.number_of(slug)})",
    )
    assert done.returncode == 0, done.stderr


def test_a_table_that_a_host_has_changed_from_another_process_is_read_again(house, east):
    mei = house.seat(east, house.table())
    assert mei.bet(1) == "ok"
    order(house, mei.slug, "new_shoe", "pause")
    assert mei.bet(1) == "bets_closed"
    order(house, mei.slug, "resume")
    assert mei.bet(1) == "ok"
    play_out(1, mei)
    assert mei.sync()["shoe"]["number"] == 2


def test_two_processes_at_the_same_tables_never_write_over_each_other(house, east, west):
    slugs = house.tables(3)
    pairs = [(house.seat(east, slug, 1), house.seat(west, slug, 2)) for slug in slugs]
    guests = [guest for pair in pairs for guest in pair]
    for _ in range(10):
        # All at once, so that each process's tick has tables that the other's has just changed.
        sent = [(guest, guest.send("bet", hand=1, bets=new_slip())) for guest in guests]
        assert {guest.answer(id_)["type"] for guest, id_ in sent} == {"ok"}
        assert list(map(house.stored_bets, guests)) == [one.slips[-1]["bets"] for one in guests]

    for slug in slugs:
        rivals = [house.connect(at, slug, guest_cookie(at, "Rival")) for at in (east, west)]
        sent = [(rival, rival.send("sit", seat=3)) for rival in rivals]
        codes = [rival.answer(id_).get("code", "ok") for rival, id_ in sent]
        assert sorted(codes) == ["ok", "seat_taken"]
        rivals[codes.index("ok")].do("leave")
    for pair in pairs:
        play_a_hand(*pair)
