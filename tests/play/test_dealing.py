from random import Random

import pytest

from table.play.changes import changing
from table.play.hand import shuffling
from table.rules import fairness, shoe
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, SIX_CARDS, START, TIE, Felt

LAST_HAND = "last_hand place_bets wins shuffle"
HANDS = {
    "a natural": (
        PLAYER_WINS,
        "9S; KD; shows player 9 True; 2H; 3C; shows banker 5 False; wins player 9 5",
    ),
    "Banker's natural stops Player drawing": (
        BANKER_WINS,
        "2S; 3D; shows player 5 False; 9H; KC; shows banker 9 True; wins banker 9 5",
    ),
    "naturals tie": (TIE, "8S; KD; shows player 8 True; 8H; QC; shows banker 8 True; tie 8"),
    "both stand": (
        "7S 6H KD QC",
        "7S; KD; shows player 7 False; 6H; QC; shows banker 6 False; "
        "stands player 7 None; stands banker 6 None; wins player 7 6",
    ),
    "both draw": (
        SIX_CARDS,
        "4S; JD; shows player 4 False; 3H; TC; shows banker 3 False; card_for player 4 None; "
        "2S; now_has player 6; card_for banker 3 2; 5H; now_has banker 8; wins banker 8 6",
    ),
    "Banker stands on 3 against an 8": (
        "2S 3H JD TC 8S",
        "2S; JD; shows player 2 False; 3H; TC; shows banker 3 False; card_for player 2 None; "
        "8S; now_has player 0; stands banker 3 8; wins banker 3 0",
    ),
    "only Banker draws, and both have pairs": (
        "3S KH 3D KC 6S",
        "3S; 3D; shows player 6 False; KH; KC; shows banker 0 False; stands player 6 None; "
        "card_for banker 0 None; 6S; now_has banker 6; tie 6; pair player; pair banker",
    ),
}


def words(message):
    if message["type"] == "call":
        return [" ".join(map(str, call.values())) for call in message["calls"]]
    return [message["card"]] if message["type"] == "card" else []


@pytest.mark.parametrize("pace", [0, 1])
@pytest.mark.parametrize("hand", HANDS)
def test_the_stickperson_calls_every_step(hand, pace):
    cards, story = HANDS[hand]
    felt = Felt(f"{cards} {TIE}", squeeze="off", pace=pace)
    mei = felt.guest(seat=1)
    start = len(felt.heard)
    felt.play(mei)
    told = "; ".join(word for message in felt.heard[start:] for word in words(message))
    assert told == f"no_more_bets; {story}; place_bets; has_shoe 1"


def test_a_snapshot_has_face_up_cards_in_mid_hand_and_the_result_while_paying():
    felt = Felt(SIX_CARDS * 2)
    mei = felt.guest(seat=1)
    mei.bet(banker=10)
    mei.ready()
    felt.until("card", card="3H")
    assert felt.snapshot["cards"] == {"player": ["4S", "JD"], "banker": ["3H"]}
    assert felt.snapshot["dealt"] == {"player": 2, "banker": 2}
    assert "result" not in felt.snapshot
    result = felt.until("result")
    assert felt.snapshot["result"].items() <= result.items()
    assert felt.snapshot["result"]["payouts"][0]["returned"] == 1950
    felt.play()
    assert not {"cards", "result"} & felt.snapshot.keys()


def test_at_pace_0_the_last_ready_brings_the_next_hand_and_even_a_new_shoe():
    felt = Felt(SIX_CARDS, pace=0)
    mei = felt.guest(seat=1)
    mei.bet(player=5)
    mei.ready()
    assert (felt.hand, felt.phase, felt.snapshot["shoe"]["number"]) == (2, "betting", 2)
    assert (felt.now, felt.all("squeeze")) == (START, [])


def test_the_pace_scales_every_pause():
    def length(pace):
        felt = Felt(SIX_CARDS, pace=pace)
        felt.play(felt.guest(seat=1))
        return felt.now - START

    assert length(1) == length(0.25) * 4 == length(2) / 2


def test_a_batch_taken_twice_at_one_time_does_nothing_more():
    felt = Felt(SIX_CARDS)
    felt.guest(seat=1).ready()
    while felt.hand == 1:
        felt.step()
        assert not felt.decide().wrote


@pytest.mark.parametrize("left_over", ["", "4S 3H JD", "4S 3H JD TC 2S"])
def test_a_shuffled_shoe_follows_when_rehearsal_cards_cannot_finish_a_hand(left_over):
    felt = Felt(TIE + left_over)
    assert felt.snapshot["table"]["rehearsal"]
    assert felt.snapshot["supply"]["burn"] is None
    felt.play(felt.guest(seat=1))
    burn = felt.snapshot["supply"]["burn"]
    cut, turned = f"cut {felt.round.shoe.cut} None", f"burn {burn['card']} {burn['count']}"
    assert felt.calls()[-6:-2] == ["shuffle", "cut_please 1", cut, turned]
    assert felt.snapshot["supply"]["cards_left"] == 416 - 1 - burn["count"]
    assert (felt.hand, felt.snapshot["roads"]["bead"]) == (2, [])


def test_rehearsal_cards_too_few_for_one_hand_give_way_at_once():
    assert Felt("4S 3H").snapshot["shoe"]["number"] == 2


@pytest.mark.parametrize(("first", "burned"), [("A", 1), ("9", 9), ("T", 10), ("K", 10)])
def test_the_first_card_of_a_shoe_says_how_many_are_burned(first, burned):
    shoes = ((n, fairness.shuffled(Random(n).randbytes(32), [], None)[0]) for n in range(999))
    seed, cards = next((n, shoe.cards) for n, shoe in shoes if shoe.cards[0][0] == first)
    felt = Felt(seed=seed)
    felt.guest(seat=1).ready()
    felt.reach("burned")
    assert felt.snapshot["supply"]["burn"] == {"card": cards[0], "count": burned}
    felt.play()
    assert felt.all("card")[0]["card"] == cards[1 + burned]


@pytest.mark.parametrize(
    ("before_cut_card", "story"),
    [
        (0, f"cut_card {LAST_HAND}"),
        (1, f"place_bets cut_card one_more_hand wins {LAST_HAND}"),
        (4, f"place_bets cut_card one_more_hand card_for card_for wins {LAST_HAND}"),
        (5, f"place_bets card_for cut_card one_more_hand card_for wins {LAST_HAND}"),
        (6, f"place_bets card_for card_for wins cut_card {LAST_HAND}"),
    ],
)
def test_one_more_hand_is_dealt_after_the_cut_card_comes_out(before_cut_card, story):
    second = SIX_CARDS if before_cut_card >= 4 else BANKER_WINS
    cards = (BANKER_WINS + second + BANKER_WINS * 4).split()[: 4 + before_cut_card + 14]
    felt = Felt(pace=0)
    short = shuffling.commit_to(felt.row, 2, felt.now, felt.chance)
    short.seal(shoe.Shoe(("AS", "KS", *cards)), [], 52, None)
    with changing(felt.pk, felt.clock) as table:
        table.round.shoe, table.round.position = short, 2
    mei = felt.guest(seat=1)
    while felt.snapshot["shoe"]["number"] == 2:
        felt.play(mei)
    names = [call.split()[0] for call in felt.calls()]
    listened_for = {*story.split(), "cut_card", "one_more_hand"}
    told = [name for name in names[names.index("wins") + 1 :] if name in listened_for]
    assert " ".join(told[: told.index("shuffle") + 1]) == story


def test_a_whole_shoe_ends_behind_the_cut_card_and_its_roads_follow_from_the_results():
    felt = Felt(pace=0)
    mei = felt.guest(seat=1)
    drawn = {road: {} for road in ("bead", "big", "big_eye", "small", "cockroach")}
    while "last_hand" not in felt.calls(-1):
        felt.play(mei)
        for road, cells in drawn.items():
            cells |= {(m["col"], m["row"]): m for m in felt.all("result")[-1]["marks"][road]}
    snapshot = felt.snapshot
    assert all(list(cells.values()) == snapshot["roads"][road] for road, cells in drawn.items())
    assert 9 <= snapshot["supply"]["cards_left"] <= 14
    felt.play(mei)
    assert (felt.snapshot["shoe"]["number"], felt.hand) == (2, snapshot["hand"] + 1)
    assert felt.calls().count("cut_card") == felt.calls().count("last_hand") == 1
