"""What goes into a shoe's order: the seed, the guests' contributions and the cut."""

import hashlib

import pytest

from table.live.wire.protocol import Unreadable
from table.play.pit import floor
from table.rules import fairness
from tests.rig.felt import BANKER_WINS, START, Felt

MINE, HERS = "ab" * 32, "cd" * 32


def order_from(shoe, contributions, cut):
    seed = bytes.fromhex(shoe.secret_seed)
    assert hashlib.sha256(seed).hexdigest() == shoe.commitment
    return fairness.shuffled(seed, [bytes.fromhex(one) for one in contributions], cut)[0]


@pytest.fixture(params=["first shoe", "later shoe"])
def cutting(request):
    """Two guests have added to a shoe, whose holder, the first, is being asked to cut it."""
    felt = Felt(BANKER_WINS if request.param == "later shoe" else None)
    mei, ana = felt.seat(1, 2)
    if request.param == "later shoe":
        mei.ready()
        felt.reach("offer_cut")
    shoe = felt.snapshot["shoe"]
    assert (shoe["commitment"], felt.snapshot["seal"]) == (felt.round.shoe.commitment, None)
    assert mei.refused("cut", shoe=shoe["number"], position=100) == "shoe_is_cut"
    assert ana.do("contribute", shoe=shoe["number"], entropy=HERS.upper()) == []
    if request.param == "first shoe":
        mei.bet(banker=10)
    felt.reach("cut")
    mei.do("contribute", shoe=shoe["number"], entropy=MINE)
    seconds = 2.5 if request.param == "first shoe" else 7
    assert (felt.snapshot["cut_by"], felt.calls()[-1]) == (felt.ms(seconds), "cut_please 1")
    return felt, mei, ana, shoe["number"]


def test_the_contributions_and_the_holders_cut_fix_the_order(cutting):
    felt, mei, ana, number = cutting
    assert ana.refused("cut", shoe=number, position=99) == "not_holder"
    assert mei.refused("cut", shoe=number + 1, position=99) == "shoe_is_cut"
    mei.do("cut", shoe=number, position=100)
    shoe = felt.round.shoe
    assert shoe.order == order_from(shoe, [HERS, MINE], 100)
    digest = hashlib.sha256(bytes.fromhex(HERS + MINE)).hexdigest()
    seal = {"cut": 100, "cut_by": 1, "contributions": 2, "digest": digest}
    assert felt.all("shuffling")[-1]["seal"] == felt.snapshot["seal"] == seal
    assert mei.do("cut", shoe=number, position=100) == []
    assert mei.refused("cut", shoe=number, position=101) == "shoe_is_cut"


def test_only_a_contribution_that_counts_is_answered_ok(cutting):
    felt, _, ana, number = cutting
    for _ in ("before the cut", "after it"):
        ana.do("contribute", shoe=number, entropy=HERS)
        assert not felt.report.wrote
        assert ana.refused("contribute", shoe=number, entropy="00" * 32) == "shoe_is_cut"
        felt.reach("burn")
    late = felt.guest("Lee", 3)
    assert late.refused("contribute", shoe=number, entropy="11" * 32) == "shoe_is_cut"
    assert felt.round.shoe.contributions == [HERS, MINE]


def test_nothing_that_guests_do_puts_the_cut_off(cutting):
    felt, mei, _, number = cutting
    deadline = felt.snapshot["cut_by"]
    felt.wait((deadline - felt.ms()) / 1000 - 1)
    felt.guest("Lee", 3).do("contribute", shoe=number, entropy="11" * 32)
    mei.ask("sit", seat=5)
    assert felt.snapshot["cut_by"] == deadline
    felt.wait(1)
    shoe = felt.round.shoe
    assert (shoe.cut_by, shoe.order) == (None, order_from(shoe, [HERS, MINE, "11" * 32], None))


def test_a_holder_who_sits_out_is_cut_for_at_once(cutting):
    felt, mei, _, _ = cutting
    mei.do("sit_out", out=True)
    assert felt.snapshot["seal"].items() >= {"cut_by": None, "contributions": 2}.items()


def test_a_holder_who_is_away_is_cut_for_at_once():
    felt = Felt()
    mei, ana = felt.seat(1, 2)
    mei.vanish()
    ana.ready()
    assert felt.snapshot["seal"]["cut_by"] is None


def test_a_holder_who_leaves_hands_on_the_cut_with_the_time_that_is_left():
    felt = Felt(BANKER_WINS)
    mei, ana = felt.seat(1, 2)
    mei.ready()
    felt.reach("cut")
    mei.do("contribute", shoe=2, entropy=MINE)
    felt.wait(3)
    mei.do("leave")
    assert felt.snapshot["cut_by"] == felt.ms(4)
    ana.do("cut", shoe=2, position=52)
    assert felt.snapshot["seal"].items() >= {"cut_by": 2, "contributions": 1}.items()


def test_at_pace_0_nothing_is_awaited_yet_what_is_added_while_betting_counts():
    felt = Felt(pace=0)
    mei = felt.guest(seat=1)
    for number, entropy in ((1, MINE), (2, HERS)):
        mei.do("contribute", shoe=number, entropy=entropy)
        mei.ready()
        shoe = felt.round.shoe
        assert shoe.order == order_from(shoe, [entropy], None)
        felt.host(floor.new_shoe, felt.pk)
    assert (felt.now, felt.hand, felt.snapshot["seal"]) == (START, 3, None)


def test_a_shoe_shuffled_in_an_empty_room_waits_for_whoever_comes():
    felt = Felt()
    felt.host(floor.new_shoe, felt.pk)
    felt.until("betting")
    felt.guest(seat=1).do("contribute", shoe=2, entropy=MINE)


def test_a_shoe_that_ends_before_its_cut_is_still_given_an_order_to_check():
    felt = Felt()
    felt.guest(seat=1).do("contribute", shoe=1, entropy=MINE)
    felt.change(closed=True)
    shoe = felt.row.shoes.get()
    assert (shoe.ending, shoe.order) == ("closed", order_from(shoe, [MINE], None))


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        *[("contribute", {"entropy": bad}) for bad in ("", "ab", "zz" * 32, MINE + "\n", 7)],
        *[("cut", {"position": bad}) for bad in (51, 365, 100.5, "100")],
    ],
)
def test_a_malformed_contribution_or_cut_is_a_bad_message(command, fields):
    with pytest.raises(Unreadable):
        Felt().guest(seat=1).ask(command, shoe=1, **fields)
