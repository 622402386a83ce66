import pytest

from tests.rig.felt import BANKER_WINS, PLAYER_WINS, TIE, Felt


def test_a_bet_states_all_of_a_guests_bets():
    felt = Felt()
    mei = felt.guest(seat=3)
    mei.bet(banker=25, tie=5)
    [event] = mei.bet(player=10)
    assert (event["seat"], event["bets"], event["stack"]) == (3, {"player": 1000}, 99_000)
    mei.bet()
    assert (mei.chips, mei.stack.bets) == (1000, {})


@pytest.mark.parametrize(
    ("cards", "bet", "returned"),
    [
        (PLAYER_WINS, "player", 200),
        (PLAYER_WINS, "banker", 0),
        (PLAYER_WINS, "tie", 0),
        (BANKER_WINS, "banker", 195),
        (BANKER_WINS, "player", 0),
        (TIE, "tie", 900),
        (TIE, "player", 100),
        (TIE, "banker", 100),
        ("KS 9H KD QC", "player_pair", 1200),
        ("KS 9H QD JC", "player_pair", 0),
        ("9S 2H KD 2C", "banker_pair", 1200),
        ("4S 8H 4D KC", "banker_pair", 0),
    ],
)
def test_what_100_staked_returns(cards, bet, returned):
    felt = Felt(cards, pace=0)
    mei = felt.guest(seat=3)
    mei.bet(**{bet: 100})
    mei.ready()
    [payout] = felt.all("result")[0]["payouts"]
    assert (payout["bet"], payout["stake"], payout["returned"]) == (bet, 10_000, returned * 100)
    assert (mei.chips, mei.you["net"]) == (900 + returned, (returned - 100) * 100)


def test_commission_on_one_chip_is_exact_and_each_base_dealer_pays_their_side():
    felt = Felt(BANKER_WINS, minimum=1, pace=0)
    seated = felt.seat(6, 7)
    for guest in seated:
        guest.bet(banker=1)
    felt.play(*seated)
    payouts = felt.all("result")[0]["payouts"]
    assert [(p["dealer"], p["returned"], p["commission"]) for p in payouts] == [
        ("low", 195, 5),
        ("high", 195, 5),
    ]


def test_no_countdown_runs_until_the_first_bet():
    felt = Felt()
    mei, ana = felt.seat(1, 2)
    mei.bet()
    felt.wait(3600)
    assert (felt.phase, felt.snapshot["closes_at"]) == ("betting", None)
    closes_at = felt.ms(20)
    mei.bet(tie=1)
    felt.wait(5)
    ana.bet(tie=1)
    mei.bet()
    assert [event["closes_at"] for event in felt.all("bets")] == [closes_at] * 3


def test_ready_starts_the_countdown_too():
    felt = Felt(betting_seconds=7)
    [event] = felt.seat(1, 2)[0].ready()
    assert (event["type"], event["ready"], event["closes_at"]) == ("bets", True, felt.ms(7))


def test_bets_close_on_the_clock_and_count_without_ready():
    felt = Felt(PLAYER_WINS)
    mei = felt.guest(seat=1)
    mei.bet(player=5)
    felt.wait(19.999)
    mei.bet(player=10)
    felt.wait(0.001)
    assert (felt.phase, felt.snapshot["closes_at"]) == ("dealing", None)
    assert felt.until("result")["payouts"][0]["stake"] == 1000


def test_a_late_bet_is_refused_even_if_the_dealer_has_not_woken():
    felt = Felt()
    mei = felt.guest(seat=1)
    mei.bet(player=5)
    felt.now = felt.report.wake_at
    assert mei.ask("bet", hand=1, bets={"player": 1000}).code == "bets_closed"
    assert mei.stack.bets == {"player": 500}


def test_bets_close_once_everyone_is_ready_and_a_changed_bet_withdraws_ready():
    felt = Felt()
    mei, ana = felt.seat(1, 2)
    mei.ready()
    mei.bet(banker=5)
    ana.ready()
    assert felt.phase == "betting"
    mei.ready()
    assert felt.phase == "dealing"


def test_the_same_bet_again_leaves_ready_standing():
    felt = Felt()
    mei, ana = felt.seat(1, 2)
    mei.bet(banker=5)
    mei.ready()
    mei.bet(banker=5)
    ana.ready()
    assert felt.phase == "dealing"


GOINGS = {
    "leaves": lambda guest: guest.do("leave"),
    "goes away": lambda guest: guest.vanish(),
    "sits out": lambda guest: guest.do("sit_out", out=True),
}


@pytest.mark.parametrize("going", GOINGS)
@pytest.mark.parametrize(("ready", "phase"), [(True, "dealing"), (False, "betting")])
def test_when_the_guest_waited_for_goes_bets_close_only_if_someone_is_ready(going, ready, phase):
    felt = Felt()
    mei, ana = felt.seat(1, 2)
    mei.bet(banker=5)
    if ready:
        mei.ready()
    GOINGS[going](ana)
    assert felt.phase == phase


def test_a_guest_who_sits_during_the_countdown_is_waited_for():
    felt = Felt()
    mei = felt.guest(seat=1)
    mei.bet(banker=5)
    felt.seat(2)
    mei.ready()
    assert felt.phase == "betting"


def test_with_no_bets_down_a_free_hand_is_dealt():
    felt = Felt(TIE)
    felt.guest(seat=1).ready()
    assert felt.until("result")["payouts"] == []


def test_with_everyone_away_the_countdown_keeps_its_time_and_no_other_starts():
    felt = Felt(PLAYER_WINS * 3)
    mei, ana = felt.seat(1, 2)
    closes_at = felt.ms(20)
    mei.bet(player=10)
    mei.ready()
    mei.drop()
    ana.drop()
    felt.until("closed")
    assert felt.ms() == closes_at
    felt.wait(3600)
    assert (felt.hand, felt.phase, felt.report.wake_at, mei.chips) == (2, "betting", None, 1010)


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("sit", {"seat": 9}),
        ("leave", {}),
        ("bet", {"hand": 1, "bets": {"banker": 2500, "tie": 100}}),
        ("ready", {"hand": 1}),
        ("pass_shoe", {"hand": 1}),
        ("sit_out", {"out": True}),
        ("squeezes", {"on": False}),
        ("company", {"on": True}),
    ],
)
def test_a_command_sent_twice_changes_nothing_the_second_time(command, fields):
    felt = Felt()
    mei, _ = felt.seat(1, 2)
    assert mei.do(command, **fields)
    revision = felt.round.revision
    assert mei.do(command, **fields) == []
    assert felt.round.revision == revision
