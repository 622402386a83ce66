import pytest
from django.core.exceptions import ValidationError
from table.play.locked import COMMITS_KEPT

from table.models import Action, Commit, Table
from table.play import pit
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
        {"game": "chemin_de_fer"},
        {"side_bets": ["tie"]},
        {"side_bets": "big"},
        {"game": "ez", "commission_boxes": True},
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


def test_a_change_is_logged_with_who_why_and_what():
    felt = Felt()
    pit.change_table(felt.pk, {"minimum": 10, "pace": 1}, felt.clock, order=felt.order("Busy"))
    assert list(Action.objects.values_list("by", "reason", "detail", "table")) == [
        ("boss", "Busy", "minimum: 5 → 10", felt.pk)
    ]


def test_closing_an_untouched_hand_ends_the_shoe_and_reopening_gives_its_number_again():
    felt = Felt(PLAYER_WINS * 3)
    mei = felt.guest(seat=1)
    mei.bet(player=100)
    felt.play(mei)
    mei.do("company", on=True)
    felt.wait(10)
    felt.change(closed=True)
    assert (felt.report.closed, felt.report.wake_at, felt.seats, felt.hand) == (True, None, {}, 2)
    assert (mei.chips, felt.round.shoe.ending) == (1100, "closed")
    assert not any(stack.bets for stack in felt.row.stacks.all())
    assert mei.refused("sit", seat=4) == "no_such_seat"
    assert mei.refused("sit", seat=1) == "bets_closed"
    felt.change(closed=False)
    mei.do("sit", seat=2)
    assert felt.until("betting")["hand"] == 2
    assert (mei.chips, felt.snapshot["shoe"]["number"]) == (1100, 2)


@pytest.mark.parametrize("dealing", [False, True])
def test_a_hand_that_has_been_bet_on_is_finished_before_the_table_closes(dealing):
    felt = Felt(PLAYER_WINS * 2)
    mei = felt.guest(seat=1)
    mei.bet(player=100)
    if dealing:
        mei.ready()
    felt.change(closed=True)
    assert felt.all("table")[-1]["table"]["closing"]
    felt.until("table_closed")
    assert (mei.chips, mei.seat) == (1100, None)
    felt.change(closed=False)
    assert felt.until("betting")["hand"] == 2


def test_a_host_who_thinks_again_before_the_hand_ends_keeps_the_table_and_its_shoe():
    felt = Felt(PLAYER_WINS * 2)
    mei = felt.guest(seat=1)
    mei.ready()
    felt.change(closed=True)
    felt.change(closed=False)
    felt.play()
    assert (mei.seat, felt.snapshot["shoe"]["number"], felt.all("table_closed")) == (1, 1, [])


def test_a_locked_table_seats_only_those_who_have_played_at_it():
    felt = Felt()
    mei, ana = felt.seat(1, 2)
    ana.do("leave")
    felt.change(locked=True)
    assert felt.all("table")[-1]["table"]["locked"]
    newcomer = felt.guest()
    assert newcomer.refused("sit", seat=3) == newcomer.refused("queue", on=True) == "table_locked"
    mei.do("sit", seat=5)
    ana.do("sit", seat=1)
    felt.change(locked=False)
    newcomer.do("sit", seat=3)


def test_a_table_without_fresh_stacks_gives_none():
    felt = Felt(PLAYER_WINS * 2, stack=5, fresh_stacks=False)
    mei = felt.guest(seat=1)
    mei.bet(banker=5)
    felt.play(mei)
    assert mei.refused("fresh_stack") == "no_fresh_stacks"


@pytest.mark.long
def test_a_process_too_far_behind_the_stored_commits_sends_snapshots_instead():
    felt = Felt()
    mei = felt.guest(seat=1)
    start = len(felt.heard)
    for number in range(2 * COMMITS_KEPT):
        pit.change_table(felt.row.pk, {"name": f"Room {number}"}, felt.clock)
    assert Commit.objects.count() < 2 * COMMITS_KEPT
    mei.bet(tie=1)
    assert (felt.report.snapshot_for, felt.heard[start:]) == ({mei.socket}, [])
    assert felt.report.snapshot.table.name == f"Room {number}"
