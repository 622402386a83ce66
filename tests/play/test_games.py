"""The family's games and side bets, settled at a table, and commission boxes."""

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from table.books import audit
from table.models import Entry
from table.play.pit import floor
from table.rules.bets import SIDE_BETS
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, SIX_CARDS, TIE, Felt
from tests.rig.party import Party

TWO_CARD_6 = "KS 6H 5D KC KH "
THREE_CARD_6 = "KS KH 5D QC KD 6S "
DRAGON = "KS KH 6D QC 7S "
PANDA = "KS 7H QD KC 8S "
BY_NINE = "KS KH QD QC 9S JD "
PERFECT_PAIR = "4S 2H 4S 3C "

# What 100 chips return.
RETURNS = [
    ("standard", "banker", TWO_CARD_6, 195),
    ("no_commission", "banker", BANKER_WINS, 200),
    ("no_commission", "banker", TWO_CARD_6, 150),
    ("no_commission", "banker", THREE_CARD_6, 150),
    ("no_commission", "banker", TIE, 100),
    ("ez", "banker", TWO_CARD_6, 200),
    ("ez", "banker", DRAGON, 100),
    ("ez", "player", DRAGON, 0),
    ("ez", "dragon_7", DRAGON, 4100),
    ("standard", "dragon_7", SIX_CARDS, 0),
    ("standard", "panda_8", PANDA, 2600),
    ("standard", "panda_8", PERFECT_PAIR, 0),
    ("standard", "player_bonus", BY_NINE, 3100),
    ("standard", "player_bonus", PLAYER_WINS, 200),
    ("standard", "player_bonus", PANDA, 0),
    ("standard", "banker_bonus", TIE, 100),
    ("standard", "banker_bonus", BANKER_WINS, 200),
    ("no_commission", "lucky_6", TWO_CARD_6, 1300),
    ("standard", "lucky_6", THREE_CARD_6, 2100),
    ("standard", "either_pair", PERFECT_PAIR, 600),
    ("standard", "perfect_pair", PERFECT_PAIR, 2600),
    ("standard", "perfect_pair", "4S 2H 4D 3C ", 0),
    ("standard", "big", SIX_CARDS, 154),
    ("standard", "big", TIE, 0),
    ("standard", "small", TIE, 250),
]


@pytest.mark.parametrize(("game", "bet", "cards", "returned"), RETURNS)
def test_each_bet_returns_what_its_pay_table_says(game, bet, cards, returned):
    felt = Felt(cards + TIE, pace=0, game=game, side_bets=[bet] if bet in SIDE_BETS else [])
    mei = felt.guest(seat=1)
    mei.bet(**{bet: 100})
    mei.ready()
    [result] = felt.all("result")
    assert (result["payouts"][0]["returned"], mei.chips) == (returned * 100, 900 + returned)
    assert (bet in result["winning_bets"]) == (returned > 100)


def test_the_default_table_offers_exactly_the_classic_five_and_any_side_bet_can_be_added():
    felt = Felt()
    classic = ["player", "banker", "tie", "player_pair", "banker_pair"]
    assert [bet["bet"] for bet in felt.snapshot["table"]["bets"]] == classic
    felt.change(side_bets=list(SIDE_BETS))
    offered = felt.all("table")[-1]["table"]["bets"]
    assert {bet["bet"] for bet in offered[5:]} == {bet for _, bet, _, _ in RETURNS} - {*classic}
    assert [(bet["minimum"], bet["maximum"]) for bet in offered[5:]] == [(100, 10_000)] * len(
        SIDE_BETS
    )


def test_a_hand_is_settled_shown_and_audited_on_the_terms_that_it_was_bet_on():
    felt = Felt(TWO_CARD_6 * 3, game="no_commission", side_bets=["lucky_6"])
    mei = felt.guest(seat=1)
    mei.bet(banker=100)
    felt.change(game="standard", side_bets=[])
    mei.bet(banker=100, lucky_6=1)
    felt.until("result")
    assert felt.snapshot["result"]["winning_bets"] == ["banker", "lucky_6"]
    felt.play()
    assert mei.chips == 1062
    assert mei.refused("bet", hand=2, bets={"lucky_6": 100}) == "unknown_bet"
    mei.bet(banker=100)
    felt.play(mei)
    assert mei.chips == 1157
    games = [hand.terms["game"] for hand in felt.row.hands.order_by("number")]
    assert (games, list(audit.faults())) == (["no_commission", "standard"], [])


def owing(felt):
    """A guest with 200 chips, of which 5 are in their box."""
    mei = felt.guest(seat=1)
    mei.bet(banker=100)
    mei.ready()
    return mei


BOXES = {"pace": 0, "stack": 100, "commission_boxes": True}


def test_a_banker_win_is_paid_in_full_and_what_is_owed_cannot_be_staked():
    felt = Felt(BANKER_WINS * 3, **BOXES)
    mei = owing(felt)
    [payout] = felt.all("result")[0]["payouts"]
    assert (payout["returned"], payout["owed"], payout["commission"]) == (20_000, 500, 500)
    assert (felt.seats[1]["stack"], felt.seats[1]["owed"], mei.you["net"]) == (20_000, 500, 9500)
    assert mei.refused("bet", hand=2, bets={"player": 19_600}) == "not_enough_chips"
    mei.bet(player=195)
    mei.ready()
    mei.do("fresh_stack")
    assert (mei.chips, mei.stack.owed) == (105, 500)


@pytest.mark.parametrize("when", ["last hand", "new shoe", "leaving", "closing", "moving on"])
def test_the_box_is_collected_at_the_end_of_the_shoe_or_on_leaving(when):
    felt, other = Party(BANKER_WINS * 2, **BOXES).felts
    mei = owing(felt)
    mei.do("sit", seat=2)
    felt.change(commission_boxes=False)
    assert felt.seats[2]["owed"] == 500
    {
        "last hand": mei.ready,
        "new shoe": lambda: felt.host(floor.new_shoe, felt.pk),
        "leaving": lambda: mei.do("leave"),
        "closing": lambda: felt.change(closed=True),
        "moving on": lambda: mei.at(other).do("sit", seat=1),
    }[when]()
    assert (mei.you["stack"], mei.stack.owed) == (19_500, 0)
    assert Entry.objects.get(kind__startswith="commission").amount == 500
    boxes = [event["boxes"] for event in felt.all("commission")]
    assert boxes == ([] if when in ("leaving", "moving on") else [[{"seat": 2, "amount": 500}]])
    assert list(audit.faults()) == []


wagers = st.tuples(st.sampled_from(["banker", "banker", "player", "tie"]), st.integers(5, 60))


@pytest.mark.long
@settings(max_examples=8)
@given(st.integers(0, 999), st.lists(wagers | st.just(("shoe", 0)), min_size=6, max_size=12))
def test_boxes_leave_a_guest_just_as_an_ordinary_table_would(seed, evening):
    def story(boxes):
        felt = Felt(seed=seed, pace=0, stack=60, commission_boxes=boxes)
        mei = felt.guest(seat=1)
        for bet, stake in evening:
            if bet == "shoe":
                felt.host(floor.new_shoe, felt.pk)
                continue
            refusal = mei.ask("bet", hand=felt.hand, bets={bet: stake * 100})
            mei.ready()
            stack = mei.stack
            yield refusal and refusal.sentence(), stack.spare, stack.net
        mei.do("leave")
        yield mei.chips

    with transaction.atomic():
        assert list(story(boxes=True)) == list(story(boxes=False))
        transaction.set_rollback(True)
