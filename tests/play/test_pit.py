import pytest
from django.core.exceptions import ValidationError

from table.models import Commit, Table
from table.play import pit
from table.play.locked import COMMITS_KEPT
from tests.rig.felt import PLAYER_WINS, Felt


@pytest.mark.parametrize(
    "settings",
    [
        {"minimum": 0},
        {"minimum": 600},
        {"stack": 4},
        {"betting_seconds": 0},
        {"pace": -1},
        {"pace": float("nan")},
        {"squeeze": "always"},
        {"slug": "no spaces"},
    ],
)
def test_settings_that_cannot_work_neither_open_nor_change_a_table(settings):
    felt = Felt()
    before = felt.snapshot
    with pytest.raises(ValidationError):
        pit.open_table(Table(**{"slug": "other", **settings}))
    with pytest.raises(ValidationError):
        felt.change(**settings)
    assert (Table.objects.count(), felt.snapshot) == (1, before)


def test_a_taken_slug_is_refused():
    with pytest.raises(ValidationError, match="already exists"):
        pit.open_table(Table(slug=Felt().row.slug))


def test_new_limits_apply_at_once_if_nobody_has_bet():
    felt = Felt()
    mei = felt.guest(seat=1)
    felt.change(minimum=50)
    assert felt.all("table")[-1]["table"] == felt.snapshot["table"]
    assert mei.refused("bet", hand=1, bets={"banker": 500}) == "below_minimum"


def test_a_hand_that_has_been_bet_on_keeps_its_terms():
    felt = Felt()
    mei = felt.guest(seat=1)
    closes_at = felt.ms(20)
    mei.bet(banker=5)
    felt.change(minimum=50, betting_seconds=3, name="High Room")
    assert mei.bet(banker=6)[0]["closes_at"] == closes_at
    assert felt.all("table")[-1]["table"]["name"] == "High Room"
    felt.play(mei)
    assert felt.all("table")[-1]["table"]["minimum"] == 5000
    assert felt.row.hands.get().terms["minimum"] == 500


def test_saving_the_same_settings_tells_nobody():
    felt = Felt()
    felt.change(minimum=5, closed=False)
    assert felt.heard == []


def test_closing_returns_open_bets_and_reopening_carries_on_with_the_same_hand_and_stacks():
    felt = Felt(PLAYER_WINS * 2)
    mei = felt.guest(seat=1)
    mei.do("company", on=True)
    mei.bet(banker=100)
    felt.change(closed=True)
    assert (felt.report.closed, felt.report.wake_at, felt.seats, mei.chips) == (
        True,
        None,
        {},
        1000,
    )
    assert mei.refused("sit", seat=4) == "no_such_seat"
    assert mei.refused("sit", seat=1) == "bets_closed"
    felt.change(closed=False)
    mei.do("sit", seat=2)
    felt.play(mei)
    assert felt.all("result", hand=1, winner="player")


def test_a_hand_being_dealt_is_finished_before_the_table_closes():
    felt = Felt(PLAYER_WINS * 2)
    mei = felt.guest(seat=1)
    mei.bet(player=100)
    mei.ready()
    felt.change(closed=True)
    felt.until("table_closed")
    assert (mei.chips, mei.seat) == (1100, None)
    felt.change(closed=False)
    assert (felt.hand, felt.phase) == (2, "betting")


def test_a_process_too_far_behind_the_stored_commits_sends_snapshots_instead():
    felt = Felt()
    mei = felt.guest(seat=1)
    start = len(felt.heard)
    for number in range(2 * COMMITS_KEPT):
        pit.change_table(felt.row.pk, {"name": f"Room {number}"}, felt.clock)
    assert Commit.objects.count() < 2 * COMMITS_KEPT
    assert (felt.turn().snapshot_for, felt.heard[start:]) == ({mei.socket}, [])
    assert felt.report.snapshot["table"]["name"] == f"Room {number}"
