import pytest

from table.rules.seats import SEATS
from tests.rig.felt import Felt, Visitor, everything_stored

EVERYTHING_WRONG = {"lucky": 500, "tie": 50, "player": 100, "banker": 60_000}

# Where it can, each also gives cause for the refusals ranked below its own.
CASES = [
    ("nameless", "chat", {"text": " "}, "bad_message"),
    ("nameless", "react", {"reaction": "boo"}, "bad_message"),
    ("nameless", "sit", {"seat": 4}, "no_guest"),
    ("nameless", "leave", {}, "no_guest"),
    ("nameless", "chat", {"text": "hello"}, "no_guest"),
    ("nameless", "bet", {"hand": 9, "bets": EVERYTHING_WRONG}, "no_guest"),
    *[("standing", "sit", {"seat": n}, "no_such_seat") for n in (4, 0, -1, 12, 10**30)],
    ("standing", "sit", {"seat": 1}, "seat_taken"),
    ("seated", "sit", {"seat": 1}, "seat_taken"),
    ("standing", "bet", {"hand": 9, "bets": EVERYTHING_WRONG}, "not_seated"),
    ("standing", "ready", {"hand": 9}, "not_seated"),
    ("standing", "pass_shoe", {"hand": 9}, "not_seated"),
    ("standing", "company", {"on": True}, "not_seated"),
    ("standing", "fresh_stack", {}, "not_seated"),
    ("seated", "bet", {"hand": 2, "bets": EVERYTHING_WRONG}, "bets_closed"),
    ("seated", "ready", {"hand": 0}, "bets_closed"),
    ("seated", "pass_shoe", {"hand": 2}, "bets_closed"),
    ("seated", "pass_shoe", {"hand": 1}, "not_holder"),
    ("seated", "turn", {"hand": 1, "side": "player", "index": 0}, "not_your_card"),
    ("seated", "fresh_stack", {}, "stack_not_spent"),
    ("nameless", "queue", {"on": True}, "no_guest"),
    ("nameless", "claim", {}, "no_guest"),
    ("standing", "claim", {}, "nothing_to_claim"),
    ("standing", "claim", {"seat": 9}, "nothing_to_claim"),
    ("seated", "claim", {"seat": 2}, "nothing_to_claim"),
    ("standing", "contribute", {"shoe": 1, "entropy": "ab" * 32}, "not_seated"),
    ("seated", "contribute", {"shoe": 2, "entropy": "ab" * 32}, "shoe_is_cut"),
    ("seated", "cut", {"shoe": 1, "position": 100}, "not_holder"),
    ("seated", "bet", {"hand": 1, "bets": {"dragon_7": 100}}, "unknown_bet"),
    *[
        ("seated", "bet", {"hand": 1, "bets": bets}, code)
        for bets, code in [
            (EVERYTHING_WRONG, "unknown_bet"),
            ({"Banker": 500}, "unknown_bet"),
            ({"player": 100, "banker": 60_000, "tie": 50}, "bad_amount"),
            *[({"tie": bad}, "bad_amount") for bad in (0, -100, 150, 1.5, "100", True, None, [])],
            ({"player": 60_000, "banker": 400}, "below_minimum"),
            ({"player": 500, "banker": 50_100}, "above_maximum"),
            ({"tie": 10_100}, "above_maximum"),
            ({"banker": 10**30}, "above_maximum"),
            ({"player": 50_000, "banker": 50_000}, "both_sides"),
            ({"banker": 50_000, "tie": 10_000, "banker_pair": 100}, "not_enough_chips"),
        ]
    ],
]


def one_of_each():
    felt = Felt(stack=600)
    _, seated = felt.seat(1, 2)
    seated.bet(player=10)
    return {"seated": seated, "standing": felt.guest(), "nameless": Visitor(felt, None, None)}


@pytest.mark.parametrize(("who", "command", "fields", "code"), CASES)
def test_the_first_refusal_that_applies_is_given_and_changes_nothing(
    scene, who, command, fields, code
):
    guests = scene(one_of_each)
    before = everything_stored()
    refusal = guests[who].ask(command, **fields)
    assert refusal.code == code
    assert refusal.sentence().endswith(".")
    assert everything_stored() == before


def test_a_taken_seat_outranks_bets_in_play():
    felt = Felt()
    mei, ana = felt.seat(1, 2)
    mei.bet(tie=1)
    mei.ready()
    ana.ready()
    assert mei.refused("sit", seat=2) == "seat_taken"
    assert mei.refused("bet", hand=1, bets={"tie": 100}) == "bets_closed"


def test_company_that_is_refused_leaves_no_trace():
    felt = Felt()
    mei, *_ = felt.seat(*SEATS[:9])
    before = everything_stored()
    assert mei.ask("company", on=True).sentence() == "The last free seat is kept for a person."
    assert everything_stored() == before


@pytest.mark.parametrize(
    "bets", [{"banker": 5}, {"player": 500}, {"tie": 1}, {"banker": 500, "player_pair": 100}]
)
def test_the_limits_themselves_and_the_last_chip_are_allowed(bets):
    mei = Felt(stack=600).guest(seat=1)
    mei.bet(banker=400)
    mei.bet(**bets)
    assert mei.chips == 600 - sum(bets.values())


@pytest.mark.parametrize(
    ("bets", "sentence"),
    [
        ({"banker": 100}, "The smallest Banker bet here is 5."),
        ({"player_pair": 200_000}, "The largest Player pair bet here is 1,000."),
        ({"player": 200_000}, "You have only 1,000 chips to bet."),
    ],
)
def test_a_refusal_names_the_figure_to_act_on(bets, sentence):
    assert Felt(maximum=5000).guest(seat=1).ask("bet", hand=1, bets=bets).sentence() == sentence
