import pytest

from table.models import Entry
from table.rules.seats import SEATS
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, SIX_CARDS, START, Felt


def house(felt):
    return {seat: entry for seat, entry in felt.seats.items() if entry["house"]}


def with_company(felt):
    mei = felt.guest(seat=1)
    mei.do("company", on=True)
    return mei


def test_house_guests_come_only_when_asked_and_are_labelled():
    felt = Felt()
    mei = felt.guest(seat=1)
    felt.wait(3600)
    assert house(felt) == {}
    mei.do("company", on=True)
    assert len({entry["house"] for entry in house(felt).values()}) == 4
    assert all("(house)" in entry["name"] for entry in house(felt).values())
    mei.do("company", on=False)
    assert list(felt.seats) == [1]


def test_house_guests_bet_but_start_no_countdown():
    felt = Felt()
    with_company(felt)
    felt.wait(3600)
    assert all(entry["bets"] for entry in house(felt).values())
    assert (felt.hand, felt.snapshot["closes_at"], felt.report.wake_at) == (1, None, None)


@pytest.mark.parametrize("pace", [0, 1])
def test_house_guests_get_their_bets_in_however_soon_bets_close(pace):
    felt = Felt(pace=pace)
    felt.play(with_company(felt))
    assert {payout["seat"] for payout in felt.all("result")[0]["payouts"]} == house(felt).keys()


@pytest.mark.parametrize("cards", [PLAYER_WINS, BANKER_WINS, SIX_CARDS])
def test_house_guests_never_slow_a_hand(cards):
    def three_hands(company):
        felt = Felt(cards * 4)
        mei = felt.guest(seat=1)
        mei.do("squeezes", on=False)
        mei.do("company", on=company)
        lengths = []
        for _ in range(3):
            began = felt.now
            felt.play(mei)
            lengths.append(felt.now - began)
        assert felt.now > START
        return lengths

    assert all(a <= b for a, b in zip(three_hands(True), three_hands(False), strict=True))


def test_house_guests_hold_the_shoe_and_squeeze():
    felt = Felt(PLAYER_WINS * 3)
    mei = with_company(felt)
    felt.play(mei)
    holder = house(felt)[felt.holder]
    felt.play(mei)
    assert felt.all("squeeze", hand=2, side="banker", tag=holder["tag"], face="2H")


@pytest.mark.parametrize("in_play", [False, True])
def test_a_house_guest_moves_over_for_a_person_who_wants_their_seat(in_play):
    felt = Felt()
    mei = with_company(felt)
    felt.wait(5)
    if in_play:
        mei.ready()
    seat, displaced = next(iter(house(felt).items()))
    felt.guest("Ana", seat)
    assert felt.seats[seat]["name"] == "Ana"
    [moved] = [entry for entry in house(felt).values() if entry["tag"] == displaced["tag"]]
    assert moved["bets"] == displaced["bets"] != {}


def test_house_guests_keep_a_seat_free_until_ten_people_sit():
    felt = Felt()
    with_company(felt)
    for people in range(2, 11):
        felt.seat(next(seat for seat in SEATS if seat not in felt.seats))
        assert len(house(felt)) == max(min(4, 9 - people), 0)


def test_at_a_full_table_a_house_guest_with_bets_in_play_leaves_once_they_are_settled():
    felt = Felt()
    people = felt.seat(1, 2, 6, 7, 8)
    people[0].do("company", on=True)
    for guest in people:
        guest.ready()
    felt.seat(11)
    assert [entry["leaving"] for entry in house(felt).values()].count(True) == 1
    assert people[0].do("company", on=True) == []
    felt.until("result")
    assert len(house(felt)) == 3


def test_house_guests_leave_with_the_last_person():
    felt = Felt()
    mei, ana = with_company(felt), felt.guest("Ana", 2)
    mei.do("leave")
    assert house(felt)
    ana.drop()
    felt.wait(300)
    assert (felt.seats, felt.holder, felt.report.wake_at) == ({}, None, None)


def test_house_guests_see_their_bets_settled_before_they_leave():
    felt = Felt()
    mei = with_company(felt)
    mei.ready()
    mei.do("leave")
    assert felt.until("result")["payouts"]
    assert felt.seats == {}


def test_house_guests_on_their_way_out_stay_if_asked_again():
    felt = Felt()
    mei = with_company(felt)
    mei.ready()
    mei.do("company", on=False)
    mei.do("company", on=True)
    felt.play()
    assert len(house(felt)) == 4


def test_a_host_can_forbid_house_guests():
    felt = Felt()
    mei = with_company(felt)
    felt.change(company_allowed=False)
    assert house(felt) == {}
    assert mei.refused("company", on=True) == "no_company"


@pytest.mark.parametrize(
    ("minimum", "maximum", "stack"), [(1, 1, 1), (7, 7, 7), (3, 4, 10), (500, 501, 999)]
)
def test_house_guests_keep_to_odd_limits_and_take_fresh_stacks_when_broke(minimum, maximum, stack):
    felt = Felt(minimum=minimum, maximum=maximum, stack=stack, pace=0)
    mei = with_company(felt)
    for _ in range(12):
        felt.play(mei)
    limits = {bet["bet"]: bet for bet in felt.snapshot["table"]["bets"]}
    for result in felt.all("result"):
        assert len({payout["seat"] for payout in result["payouts"]}) == 4
        for payout in result["payouts"]:
            limit = limits[payout["bet"]]
            assert payout["stake"] in range(limit["minimum"], limit["maximum"] + 1, 100)
    assert Entry.objects.filter(kind=Entry.Kind.FRESH_STACK).exists()


def test_house_guests_bet_again_under_new_limits():
    felt = Felt(pace=0)
    with_company(felt)
    felt.change(minimum=100)
    main = [e["bets"].get("player") or e["bets"]["banker"] for e in house(felt).values()]
    assert min(main) >= 10_000
