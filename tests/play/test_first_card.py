"""How long bets that have closed wait for a card."""

from datetime import timedelta

import pytest

from table.play.changes import changing
from table.play.pit import floor
from table.play.seats import holder
from tests.rig.felt import BANKER_WINS, Felt

LATEST_TICK = timedelta(milliseconds=100)


def shuffled_in_an_empty_room():
    felt = Felt()
    felt.host(floor.new_shoe, felt.pk)
    felt.until("betting")
    return felt


def hand_the_shoe_to_a_house_guest(felt, guest):
    with changing(felt.pk, felt.clock, felt.chance) as table:
        holder.give(table, next(seat for seat, stack in table.seated() if stack.is_house))


SHOES = {"first": Felt, "uncut": shuffled_in_an_empty_room, "cut": lambda: Felt(BANKER_WINS)}
HOLDERS = {
    "does nothing": lambda felt, guest: None,
    "is reloading": lambda felt, guest: guest.drop(),
    "is away": lambda felt, guest: guest.vanish(),
    "is a house guest": hand_the_shoe_to_a_house_guest,
}


@pytest.mark.parametrize("shoe", SHOES)
@pytest.mark.parametrize("who", HOLDERS)
def test_the_first_card_is_out_within_five_seconds_though_every_step_is_late(shoe, who):
    felt = SHOES[shoe]()
    first, mei = felt.seat(1, 2)
    mei.do("company", on=True)
    first.ready()
    HOLDERS[who](felt, first)
    mei.bet(banker=5)
    mei.ready()
    closed_at = felt.now
    assert felt.all("closed")
    while not felt.all("dealt"):
        felt.now = felt.report.wake_at + LATEST_TICK
        felt.decide()
    assert felt.now - closed_at <= timedelta(seconds=5)


def test_a_brisk_cut_still_takes_the_contribution_and_says_every_step_in_order():
    felt = Felt()
    mei = felt.guest(seat=1)
    mei.do("contribute", shoe=1, entropy="ab" * 32)
    start = len(felt.heard)
    mei.ready()
    felt.until("dealt")
    events = [event["type"] for event in felt.heard[start:] if event["type"] != "call"]
    assert events == ["bets", "closed", *["shuffling"] * 3, "drawing", "dealt"]
    calls = [call.split()[0] for call in felt.calls(start)]
    assert calls == ["bets_closed", "cut_please", "cut", "burn", "cards_please", "cards_to"]
    assert felt.snapshot["seal"]["contributions"] == 1


def test_a_cut_between_shoes_keeps_its_time():
    felt = Felt(BANKER_WINS)
    felt.guest(seat=1).ready()
    felt.reach("offer_cut")
    pauses = []
    while felt.phase == "shuffling":
        began = felt.now
        felt.step()
        pauses.append((felt.now - began).total_seconds())
    assert pauses == [3, 7, 1.5, 3]


def test_house_guests_who_have_yet_to_bet_do_so_the_moment_that_every_person_is_ready():
    felt = Felt()
    mei = felt.guest(seat=1)
    mei.do("company", on=True)
    assert not felt.all("bets")
    caused = [event["type"] for event in mei.ready()]
    assert caused[:6] == [*["bets"] * 5, "closed"]
