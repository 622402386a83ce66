import json
import re

import pytest
from django.core.management.color import no_style
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from table.books import history
from table.models import Action, Guest, Round, Table, VoidHand
from table.play.pit import floor
from table.play.store import faults
from table.rules.cards import DECK
from table.rules.hand import deal
from tests.rig.felt import TIE, Felt, plain

FACE = re.compile(r'"([2-9TJQKA][SHDC])"')
shuffles = st.permutations(DECK).map(lambda deck: deck[:6])


def moments(cards, style):
    """All that a client can learn at each moment of one hand, and the faces due by then."""
    with transaction.atomic(), connection.cursor() as cursor:
        # Twins' guests must get the same tags, and PostgreSQL's sequences outlast a rollback.
        for statement in connection.ops.sequence_reset_sql(no_style(), [Guest]):
            cursor.execute(statement)
        felt = Felt(" ".join(cards) + f" {TIE}" * 2, name="Twin")
        mei, ana = felt.seat(1, 2)
        if style == "house":
            mei.do("company", on=True)
        mei.bet(banker=10, banker_pair=1, tie=1)
        ana.bet(player=5, player_pair=1)
        mei.ready()
        ana.ready()
        seen = []
        while felt.phase == "dealing":
            snapshot = felt.snapshot
            assert snapshot["table"].pop("slug") == Table.objects.get().slug
            card, due = snapshot["squeeze"], felt.round.turned + felt.round.lifted
            probes = [
                ana.ask("lift", hand=1, side="banker", index=n).code for n in (2, 3)[due > 4 :]
            ]
            own = [mei.you, history.page(mei.stack), probes, felt.report.wake_at]
            seen.append((due, plain({"all": [snapshot, felt.heard, own]})))
            if card and style == "squeezed":
                guest = ana if card["side"] == "player" else mei
                command = "turn" if card["face"] else "lift"
                guest.do(command, hand=1, side=card["side"], index=card["index"])
            else:
                felt.step()
        transaction.set_rollback(True)
    return seen


def in_turning_order(cards):
    hand = deal(cards)
    return [hand.cards(side)[index] for side, index in hand.turning_order]


STYLES = ["squeezed", "left lying", "house"]


@pytest.mark.long
@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=6)
@given(shuffles)
def test_no_face_is_sent_before_its_card_lifts_or_turns(style, cards):
    for due, seen in moments(cards, style):
        assert set(FACE.findall(json.dumps(seen))) == set(in_turning_order(cards)[:due])


# Each twin shares so many cards, in the order of turning, with 4-J-2 against 3-10-5.
TWINS = [
    (0, "9S 9H KD 9C 7S 7H"),
    (1, "4S 8H 4D KC 7S 7H"),
    (2, "4S 9H JD KC 7S 7H"),
    (3, "4S 3H JD 5C 7S 7H"),
    (3, "4S 3H JD 3C 7S 7H"),
    (4, "4S 3H JD TC 8S 7H"),
    (5, "4S 3H JD TC 2S KH"),
    (5, "4S 3H JD TC 2S 3D"),
]


@pytest.mark.long
@pytest.mark.parametrize("style", STYLES)
def test_shoes_that_differ_only_in_unseen_cards_cannot_be_told_apart(style):
    usual = moments(["4S", "3H", "JD", "TC", "2S", "5H"], style)
    for shared, cards in TWINS:
        twin = moments(cards.split(), style)
        alike = sum(due <= shared for due, _ in usual)
        assert alike > shared
        assert twin[:alike] == usual[:alike]
        assert twin[alike] != usual[alike]


def test_of_a_shuffled_shoe_only_the_turned_burn_card_is_seen():
    felt = Felt(TIE)
    felt.guest(seat=1).ready()
    felt.until("shuffling")
    start = len(felt.heard) - 3
    while felt.snapshot["supply"]["burn"] is None:
        assert not FACE.findall(json.dumps([felt.snapshot, felt.heard[start:]]))
        felt.step()
    felt.play()
    faces = FACE.findall(json.dumps([felt.snapshot, felt.heard[start:]]))
    assert set(faces) == {felt.round.shoe.order.cards[0]}


def test_no_frame_page_or_log_holds_the_seed_or_a_coming_card_until_the_shoe_ends(client, caplog):
    caplog.set_level("DEBUG")
    felt = Felt(squeeze="off")
    mei = felt.guest(seat=1)
    client.cookies["guest"] = mei.secret
    seed, api = felt.round.shoe.secret_seed, f"/api/tables/{felt.row.slug}"
    mei.do("contribute", shoe=1, entropy="ab" * 32)

    def check():
        pages = [client.get(f"{api}/{route}").json() for route in ("shoes/1", "standings")]
        logs = [list(model.objects.values()) for model in (Action, Round, VoidHand)]
        told = json.dumps([felt.snapshot, felt.wire, mei.you, pages, logs], default=str)
        told += caplog.text
        turned = {event["card"] for event in felt.all("card")}
        shoe = felt.round.shoe
        burn = {shoe.order.cards[0]} if felt.round.position else set()
        assert seed not in told
        assert set(FACE.findall(told)) == turned | burn
        assert not re.search(r"\b([2-9TJQKA][SHDC] ){2}", told)

    for stop in ("turn", "finish"):
        mei.bet(banker=5)
        while felt.round.step != stop:
            felt.step()
            check()
        if stop == "turn":
            felt.step()
            for action, *hand in ((floor.pause,), (floor.void, 1), (floor.resume,)):
                felt.host(action, felt.pk, *hand)
                check()
    felt.host(floor.new_shoe, felt.pk)
    check()
    felt.step()
    assert client.get(f"{api}/shoes/1").json()["seed"] == seed
    assert client.get(f"{api}/shoes/2").json()["seed"] is None


def test_the_note_of_a_fault_does_not_repeat_its_words():
    felt = Felt()
    with pytest.raises(KeyError) as caught:
        {}[felt.round.shoe.secret_seed]
    faults.note(felt.pk, caught.value)
    assert re.fullmatch(r"KeyError in test_secrecy\.py, line \d+", felt.round.fault)
    felt.decide()
    assert felt.round.fault == ""
