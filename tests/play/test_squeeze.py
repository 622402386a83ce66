import pytest

from table.models.guests import NEWCOMER_HANDS
from tests.rig.felt import SIX_CARDS, TIE, Felt

FIRST = {"hand": 1, "side": "player", "index": 0}


def close(felt, *ready):
    """Close the bets and deal. Returns the seat that gets each side's cards."""
    start = len(felt.heard)
    for guest in ready:
        guest.ready()
    felt.until("dealt")
    return {c.split()[1]: int(c.split()[2]) for c in felt.calls(start) if c.startswith("cards_to")}


@pytest.fixture
def felt():
    return Felt(SIX_CARDS * 2)


@pytest.fixture
def mei(felt):
    """Holds the shoe and backs Player, and has Player's first card in front of her."""
    mei = felt.guest(seat=1)
    mei.bet(player=10)
    mei.ready()
    felt.until("squeeze")
    return mei


@pytest.mark.parametrize(
    ("squeeze", "seats"),
    [("holder", {"player": 3, "banker": 1}), ("largest", {"player": 3, "banker": 6}), ("off", {})],
)
def test_the_cards_go_to_the_largest_player_bettor_and_by_the_tables_option(squeeze, seats):
    felt = Felt(SIX_CARDS, squeeze=squeeze)
    _, *bettors = seated = felt.seat(1, 2, 3, 5, 6)
    stakes = [{"player": 10, "tie": 99}, {"player": 20}, {"banker": 30}, {"banker": 40}]
    for guest, bets in zip(bettors, stakes, strict=True):
        guest.bet(**bets)
    assert close(felt, *seated) == seats


def test_equal_stakes_go_to_the_earlier_bet_whatever_side_bets_follow(felt):
    _, slow, quick = seated = felt.seat(1, 2, 3)
    slow.bet(player=10)
    quick.bet(player=20)
    slow.bet(player=20)
    quick.bet(player=20, tie=1)
    assert close(felt, *seated)["player"] == 3


@pytest.mark.parametrize("away", [True, False])
def test_a_side_whose_largest_bettor_declines_or_is_away_goes_to_the_next(felt, away):
    holder, small, large = felt.seat(1, 2, 3)
    small.bet(player=10)
    large.bet(player=20)
    large.ready()
    if away:
        large.vanish()
    else:
        large.do("squeezes", on=False)
    assert close(felt, holder, small)["player"] == 2


def test_the_stickperson_turns_a_side_that_nobody_has(felt):
    assert close(felt, felt.guest(seat=1)) == {"banker": 1}
    assert felt.until("squeeze")["side"] == "banker"
    assert felt.snapshot["cards"] == {"player": ["4S", "JD"], "banker": []}


@pytest.mark.parametrize("squeeze", ["holder", "largest"])
@pytest.mark.parametrize("bet", ["player", "banker", "tie"])
def test_a_lone_visitor_squeezes_though_house_guests_hold_the_shoe_and_stake_more(squeeze, bet):
    felt = Felt(SIX_CARDS, squeeze=squeeze)
    mei = felt.guest(seat=1)
    mei.do("company", on=True)
    mei.do("pass_shoe", hand=1)
    felt.wait(5)
    mei.bet(**{bet: 5})
    seats = close(felt, mei)
    assert [side for side in seats if seats[side] == 1] == ["player" if bet == "tie" else bet]
    assert felt.until("squeeze", tag=mei.tag)["face"] is None


def test_a_house_guest_keeps_a_side_that_no_person_is_left_to_take():
    felt = Felt(SIX_CARDS)
    mei = felt.guest(seat=1)
    mei.do("company", on=True)
    mei.do("pass_shoe", hand=1)
    mei.bet(player=5)
    assert close(felt, mei) == {"player": 1, "banker": felt.holder}


@pytest.mark.parametrize(
    ("bets", "squeezes", "seats"),
    [
        ({"banker": 5}, True, {"player": 2, "banker": 1}),
        ({"player_pair": 1}, True, {"player": 2, "banker": 1}),
        ({"banker": 5}, False, {"banker": 1}),
        ({}, True, {"banker": 1}),
    ],
)
def test_a_side_that_nobody_backed_goes_to_a_willing_bettor_who_has_none(
    felt, bets, squeezes, seats
):
    holder, ana = felt.seat(1, 2)
    holder.bet(banker=50)
    ana.bet(**bets)
    ana.do("squeezes", on=squeezes)
    assert close(felt, holder, ana) == seats


def test_the_side_of_a_holder_who_is_away_goes_to_a_bettor(felt):
    holder, ana = felt.seat(1, 2)
    holder.vanish()
    ana.bet(banker=5)
    assert close(felt, ana) == {"banker": 2}


@pytest.mark.parametrize(("hands_played", "seat"), [(0, 3), (4, 3), (NEWCOMER_HANDS, 2)])
def test_a_spare_side_goes_to_the_newest_bettor_until_they_are_new_no_longer(hands_played, seat):
    felt = Felt(TIE * 20, squeeze="largest")
    _, regular, newcomer = seated = felt.seat(1, 2, 3)
    for hand in range(NEWCOMER_HANDS + 2):
        for guest in (regular, newcomer) if hand < hands_played else (regular,):
            guest.bet(tie=1)
        felt.play(*seated)
    seated[0].bet(player=5)
    regular.bet(tie=20)
    newcomer.bet(tie=1)
    assert close(felt, *seated) == {"player": 1, "banker": seat}


def test_a_newcomer_takes_no_side_from_a_person():
    felt = Felt(TIE * 3)
    mei = felt.guest(seat=1)
    mei.bet(player=10)
    felt.play(mei)
    newcomer = felt.guest("Ana", 2)
    mei.bet(player=10)
    newcomer.bet(player=5)
    assert close(felt, mei, newcomer) == {"player": 1, "banker": 1}


def test_of_equal_newcomers_the_larger_and_then_the_earlier_backer_gets_a_spare_side(felt):
    holder, *bettors = seated = felt.seat(1, 2, 3, 5, 6)
    holder.do("squeezes", on=False)
    for guest, bets in zip(
        reversed(bettors), [{"banker": 5}, {"banker": 9}, {"banker": 9}, {"tie": 50}], strict=True
    ):
        guest.bet(**bets)
    assert close(felt, *seated) == {"player": 2, "banker": 5}


@pytest.mark.parametrize(
    ("bet", "seats"),
    [
        ("banker", {"player": 3, "banker": 2}),
        ("player", {"player": 2, "banker": 3}),
        ("tie", {"player": 3, "banker": 2}),
    ],
)
def test_a_newcomer_who_backed_neither_side_has_player_unless_a_regular_backed_it(bet, seats):
    felt = Felt(TIE * 3)
    holder, regular = felt.seat(1, 2)
    holder.do("squeezes", on=False)
    regular.bet(banker=5)
    felt.play(holder, regular)
    newcomer = felt.guest("Ana", 3)
    holder.do("company", on=True)
    felt.wait(5)
    regular.bet(**{bet: 5})
    newcomer.bet(tie=1)
    assert close(felt, holder, regular, newcomer) == seats


def test_cards_are_not_called_to_a_guest_who_dropped_before_they_were_drawn(felt):
    holder, ana = felt.seat(1, 2)
    ana.bet(player=10)
    ana.ready()
    ana.drop()
    felt.wait(7.9)
    holder.ready()
    assert close(felt) == {"banker": 1}


def test_a_face_is_sent_when_the_card_lifts_and_one_tap_turns_it(felt, mei):
    assert felt.snapshot["squeeze"]["face"] is None
    [lifted] = mei.do("lift", **FIRST)
    assert (lifted["face"], felt.snapshot["squeeze"]["face"]) == ("4S", "4S")
    assert felt.snapshot["cards"]["player"] == []
    turned, offered = mei.do("turn", **FIRST)
    assert (turned["card"], offered["index"], offered["face"]) == ("4S", 1, None)


def test_lifting_or_turning_a_card_again_does_nothing_and_buys_no_time(felt, mei):
    mei.do("lift", **FIRST)
    felt.wait(1)
    assert mei.do("lift", **FIRST) == []
    mei.do("turn", **FIRST)
    assert mei.do("turn", **FIRST) == mei.do("lift", **FIRST) == []


@pytest.mark.parametrize("command", ["lift", "turn"])
def test_only_the_card_on_offer_can_be_touched_and_only_by_its_guest(felt, mei, command):
    assert felt.guest("Ana", 2).refused(command, **FIRST) == "not_your_card"
    for other in ({"index": 1}, {"index": 2}, {"index": -1}, {"side": "banker"}, {"hand": 2}):
        assert mei.refused(command, **FIRST | other) == "not_your_card"


@pytest.mark.parametrize("pace", [1, 0.5])
def test_a_limit_scaled_by_the_pace_turns_a_lifted_card(pace):
    felt = Felt(SIX_CARDS, pace=pace)
    mei = felt.guest(seat=1)
    mei.bet(player=5)
    mei.ready()
    assert felt.until("squeeze")["until"] == felt.ms(6 * pace)
    felt.wait(1)
    [lifted] = mei.do("lift", **FIRST)
    assert lifted["until"] == felt.ms(6 * pace)
    felt.until("card")
    assert (felt.ms(), felt.snapshot["squeeze"]["index"]) == (lifted["until"], 1)


def test_a_guest_who_lets_a_card_lie_is_offered_no_other_in_that_hand(felt, mei):
    felt.play()
    assert len(felt.all("squeeze")) == 1
    mei.ready()
    assert felt.until("squeeze")["hand"] == 2


def test_third_cards_are_squeezed_too(felt, mei):
    while felt.phase == "dealing":
        if card := felt.snapshot["squeeze"]:
            mei.do("turn", hand=1, side=card["side"], index=card["index"])
        else:
            felt.step()
    offered = [f"{event['side'][0]}{event['index']}" for event in felt.all("squeeze")]
    assert offered == ["p0", "p1", "b0", "b1", "p2", "b2"]


@pytest.mark.parametrize(
    "go",
    [
        lambda guest: guest.do("leave"),
        lambda guest: guest.do("squeezes", on=False),
        lambda guest: guest.do("sit_out", out=True),
    ],
    ids=["leaves", "switches off", "sits out"],
)
def test_nobody_waits_for_a_squeezer_who_goes(felt, mei, go):
    go(mei)
    assert (felt.snapshot["cards"]["player"], felt.snapshot["squeeze"]) == (["4S"], None)
    assert felt.until("result")["payouts"][0]["stake"] == 1000
    assert len(felt.all("squeeze")) == 1
