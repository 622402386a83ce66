from table.play.house import guests
from table.play.lobby.returning import last_place
from table.play.pit import people
from tests.rig.felt import PLAYER_WINS, Felt
from tests.rig.party import Party


def sit_later(guest, felt):
    felt.wait(1)
    there = guest.at(felt)
    there.do("sit", seat=1)
    return there


def test_nothing_is_offered_to_the_nameless_a_newcomer_a_watcher_or_the_banned():
    felt = Felt()
    banned = felt.guest("Rude", seat=1).guest
    felt.host(people.ban, banned)
    for guest in (None, guests.welcome("Mei")[0], felt.guest("Ana").guest, banned):
        assert last_place(guest) is None


def test_the_table_where_they_sit_comes_before_one_where_they_played_since():
    first = Felt(listed=False)
    mei = first.guest(seat=1)
    sit_later(mei, Felt(clock=first.clock)).do("leave")
    assert last_place(mei.guest) == (first.row, 100_000, True)


def test_without_a_seat_it_is_the_open_table_where_they_last_played(django_assert_num_queries):
    first = Felt(PLAYER_WINS * 2, pace=0)
    second = Felt(clock=first.clock, stack=50)
    mei = first.guest(seat=1)
    sit_later(mei, second).do("leave")
    first.wait(1)
    mei.bet(player=10)
    first.play(mei)
    mei.do("leave")
    with django_assert_num_queries(1):
        assert last_place(mei.guest) == (first.row, 101_000, False)
    first.change(closed=True)
    assert last_place(mei.guest) == (second.row, 5000, False)
    second.change(closed=True)
    assert last_place(mei.guest) is None


def test_in_a_night_the_stack_is_the_nights_whether_they_sit_or_not():
    felt = Party(PLAYER_WINS * 2, pace=0).felts[1]
    mei = felt.guest(seat=1)
    mei.bet(player=10)
    felt.play(mei)
    assert last_place(mei.guest) == (felt.row, 101_000, True)
    mei.do("leave")
    assert last_place(mei.guest) == (felt.row, 101_000, False)
