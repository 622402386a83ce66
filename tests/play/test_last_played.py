"""What a snapshot tells a guest of the last hand that they bet on."""

from table.models import Hand
from table.play.pit import chips, floor
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, TIE, Felt, plain


def play(felt, *guests):
    for guest in guests:
        guest.ready()


def test_each_guest_is_told_their_own_last_hand_however_many_have_followed():
    felt = Felt(BANKER_WINS + PLAYER_WINS + TIE * 2, pace=0, commission_boxes=True)
    mei, bo, jo = felt.seat(1, 2, 3)
    mei.bet(banker=100, tie=5)
    bo.bet(player=10)
    assert mei.you["last_played"] is None
    play(felt, mei, bo, jo)
    bo.bet(player=20)
    play(felt, mei, bo, jo)
    play(felt, mei, bo, jo)

    # The host's word goes to every socket at once.
    felt.host(floor.pause, felt.pk)
    told = {tag: plain(you)["last_played"] for tag, you in felt.report.you.items()}
    assert told[mei.tag] == {
        "hand": 1,
        "player": ["2S", "3D"],
        "banker": ["9H", "KC"],
        "winner": "banker",
        "pairs": [],
        "reversed": False,
        "bets": [
            {"bet": "banker", "stake": 10_000, "returned": 19_500, "commission": 500},
            {"bet": "tie", "stake": 500, "returned": 0, "commission": 0},
        ],
    }
    assert (told[bo.tag]["hand"], [bet["stake"] for bet in told[bo.tag]["bets"]]) == (2, [2000])
    assert told[jo.tag] is None

    felt.host(chips.reverse, Hand.objects.get(number=1))
    assert mei.you["last_played"]["reversed"]


def test_a_hand_is_not_told_before_it_is_settled_nor_if_it_is_void():
    felt = Felt(BANKER_WINS * 2)
    (mei,) = felt.seat(1)
    mei.bet(banker=100)
    felt.reach("settle")
    assert mei.you["last_played"] is None
    felt.host(floor.void, felt.pk, 1)
    assert mei.you["last_played"] is None
