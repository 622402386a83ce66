import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, repeat
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults.clock import WallClock
from tests.faults.guests import Guest, new_slip, play_a_hand, play_out, playing, see_results
from tests.faults.promise import STACK
from tests.rig.felt import SIX_CARDS
from tests.rig.server import eventually

# A server has no say in a kill, and what follows it is read from the database.
pytestmark = pytest.mark.server("daphne")

# Each as its phase, the cards on the felt, those face up, and the Stickperson's last call.
MOMENTS = [
    ("betting", 0, 0, "has_shoe"),
    ("dealing", 0, 0, "no_more_bets"),
    ("dealing", 4, 0, "cards_to"),
    ("offered", 4, 0, "cards_to"),
    ("lifted", 4, 0, "cards_to"),
    ("lifted", 4, 1, "cards_to"),
    ("dealing", 4, 2, "shows"),
    ("lifted", 4, 2, "shows"),
    ("lifted", 4, 3, "shows"),
    ("dealing", 4, 4, "shows"),
    ("dealing", 5, 4, "card_for"),
    ("lifted", 5, 4, "card_for"),
    ("dealing", 5, 5, "now_has"),
    ("dealing", 6, 5, "card_for"),
    ("lifted", 6, 5, "card_for"),
    ("dealing", 6, 6, "now_has"),
    ("paying", 6, 6, "wins"),
    ("shuffling", 0, 0, "shuffle"),
    ("shuffling", 0, 0, "cut_please"),
    ("shuffling", 0, 0, "cut"),
    ("shuffling", 0, 0, "burn"),
]
# How many steps each table has taken. A lift is not a step, so two tables take three.
STEPS = [0, 1, 2, 3, *range(3, len(MOMENTS) - 1)]
LEFT_LYING = 3


def moment(seen):
    phase = seen["phase"]
    if seen["squeeze"]:
        phase = "lifted" if seen["squeeze"]["face"] else "offered"
    face_up = sum(map(len, seen.get("cards", {}).values()))
    return phase, sum(seen.get("dealt", {}).values()), face_up, seen["calls"][-1]["call"]


def at_once(act, *arguments):
    """One after another, each would wait for a commit of its own."""
    with ThreadPoolExecutor(len(MOMENTS)) as pool:
        return list(pool.map(act, *arguments))


def take_part(guest, number, steps_left):
    if STEPS[number] == steps_left:
        guest.do("bet", hand=1, bets={"player": 10_000, "tie": 500})
    elif STEPS[number] > steps_left and (card := guest.sync()["squeeze"]) and number != LEFT_LYING:
        guest.do("lift", hand=1, side=card["side"], index=card["index"])


def test_a_hand_killed_at_any_moment_is_finished_from_the_same_cards_with_nobody_there(house):
    clock, now = WallClock(house), int(time.time()) - 10
    clock.stop(at=now - max(STEPS))
    doomed = clock.serve()
    slugs = house.tables(len(MOMENTS), SIX_CARDS, pace=0.14, betting_seconds=1)
    guests = at_once(house.seat, repeat(doomed), slugs)
    # The clock stands still, and each second that it is given makes a table take one step.
    for steps_left in range(max(STEPS), -1, -1):
        clock.stop(at=now - steps_left)
        at_once(take_part, guests, count(), repeat(steps_left))
    last_seen = at_once(Guest.sync, guests)
    doomed.kill()
    assert list(map(moment, last_seen)) == MOMENTS

    server = house.serve()
    finished = "SELECT count(*) FROM table_round WHERE hand = 2 AND phase = 'betting'"
    eventually(lambda: house.sql(finished) == [(len(MOMENTS),)], 60)
    eventually(lambda: house.sql("SELECT count(*) FROM table_presence") == [(0,)])

    assert house.connect(server, slugs[0]).snapshot["seats"][0]["away"]
    returned = at_once(house.bring_back, repeat(server), guests)
    for before, after in zip(last_seen, (guest.snapshot for guest in returned), strict=True):
        assert after["you"]["seat"] == 1
        # Player's 4-J-2 loses to Banker's 3-10-5.
        assert after["seats"][0]["stack"] == STACK * 100 - 10_500
        if before["phase"] == "shuffling":
            assert after["shoe"]["commitment"] == before["shoe"]["commitment"]
            assert before["seal"] in (None, after["seal"])
            assert before["supply"]["burn"] in (None, after["supply"]["burn"])
    assert house.sql("SELECT DISTINCT player, banker FROM table_hand") == [("4S JD 2S", "3H TC 5H")]
    assert "Traceback" not in doomed.output + server.output


def test_a_kill_in_the_thick_of_play_loses_no_bet_that_was_acknowledged(house, east):
    guests = [house.seat(east, slug, seat) for slug in house.tables(3) for seat in (1, 2)]
    last = house.seat(east, house.table())
    with playing(*guests):
        see_results(*guests)
        assert last.bet(1) == "ok"
        east.kill()

    east.start()
    play_a_hand(house.bring_back(east, last))
    guests = [house.bring_back(east, guest) for guest in guests]
    for pair in zip(guests[::2], guests[1::2], strict=True):
        play_a_hand(*pair)
    assert "Traceback" not in east.output


def bet_together_until_cut_off(guests):
    with suppress(ConnectionClosed):
        for _ in range(100):
            sent = [(guest, guest.send("bet", hand=1, bets=new_slip())) for guest in guests]
            assert all(guest.answer(id_)["type"] == "ok" for guest, id_ in sent)
        pytest.fail("Three tables never shared a commit.")


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_kill_at_a_commit_of_many_tables_leaves_all_of_it_or_none(house, when):
    script, go = Path(__file__).with_name("dying.py"), house.folder / f"die {when}"
    doomed = house.serve(when, command=(sys.executable, str(script)), DIE=when, DIE_IF=str(go))
    # No other may commit in its place.
    for other in house.servers.values():
        if other is not doomed:
            other.kill()
    guests = [house.seat(doomed, slug) for slug in house.tables(5)]
    assert {guest.bet(1) for guest in guests} == {"ok"}
    go.touch()
    bet_together_until_cut_off(guests)
    assert doomed.process.wait(20) == -9

    written = re.search(r"Dying with tables (.+)", doomed.output)[1].split()
    caught = [guest for guest in guests if str(house.number_of(guest.slug)) in written]
    assert len(caught) >= 3
    server = house.serve()
    for guest in caught:
        guest.listen()
        *_, acknowledged, in_doubt = (slip["bets"] for slip in guest.slips)
        assert guest.all("bets")[-1]["bets"] == acknowledged
        assert guest.slips[-1]["id"] not in [answer["id"] for answer in guest.all("ok")]
        assert house.stored_bets(guest) == {"before": acknowledged, "after": in_doubt}[when]
        back = house.bring_back(server, guest)
        back.do("bet", hand=1, bets=in_doubt)
        assert len(back.all("bets")) == {"before": 1, "after": 0}[when]
        play_out(1, back)
    for guest in guests:
        if guest not in caught:
            play_a_hand(house.bring_back(server, guest))
