import pytest

from table.books import replay
from table.models import VoidHand
from table.rules.hand import deal

PLAYER = "Player draws on Nothing to 5 and stands on 6 or 7."


@pytest.mark.parametrize(
    ("cards", "rulings"),
    [
        (
            "9S 2H KD 3C",
            ["Player has a natural 9, so neither side draws.", "Player wins, 9 over 5."],
        ),
        (
            "8S 8H KD QC",
            [
                "Player has a natural 8 and Banker has a natural 8, so neither side draws.",
                "Tie hand, at 8.",
            ],
        ),
        (
            "6S KH KD QC JS",
            [
                f"Player has 6 and stands: {PLAYER}",
                "Banker has Nothing and draws, making Nothing: when Player stands, Banker draws on "
                "Nothing to 5 and stands on 6 or 7.",
                "Player wins, 6 over Nothing.",
            ],
        ),
    ],
)
def test_each_draw_is_explained_in_a_sentence(cards, rulings):
    assert replay.rulings(deal(cards.split())) == rulings


@pytest.mark.parametrize(
    ("banker", "third", "did", "rule"),
    [
        ("2", "8", "draws, making 3", "draws whatever Player drew"),
        ("3", "8", "stands", "draws unless Player's third card counts 8, and it counts 8"),
        ("3", "9", "draws, making 4", "draws unless Player's third card counts 8, and it counts 9"),
        (
            "4",
            "K",
            "stands",
            "draws only if Player's third card counts 2 to 7, and it counts Nothing",
        ),
        (
            "5",
            "4",
            "draws, making 6",
            "draws only if Player's third card counts 4 to 7, and it counts 4",
        ),
        ("6", "5", "stands", "draws only if Player's third card counts 6 or 7, and it counts 5"),
        ("7", "7", "stands", "stands whatever Player drew"),
    ],
)
def test_bankers_sentence_gives_the_row_of_the_chart(banker, third, did, rule):
    hand = deal(["KS", f"{banker}H", "QD", "JC", f"{third}S", "AH"])
    assert replay.rulings(hand)[1] == f"Banker has {banker} and {did}: on {banker}, Banker {rule}."


@pytest.mark.parametrize(
    "cards", ["9S 2H KD 3C", "6S KH KD QC JS", "KS 7H QD JC 2S", "4S 3H JD TC 2S 5H"]
)
def test_cards_are_replayed_in_the_order_that_they_left_the_shoe(cards):
    assert [one.card for one in replay.dealt(deal(cards.split()))] == cards.split()


@pytest.mark.parametrize(("player", "side"), [(["6S", "KD"], "banker"), (["5S", "KD"], "player")])
def test_a_void_hands_unseen_third_card_went_to_the_side_that_drew(player, side):
    void = VoidHand(spent=5, shown={"player": player, "banker": ["KH", "QC"]})
    assert replay.dealt_before_void(void)[-1] == replay.Dealt(side, None)
