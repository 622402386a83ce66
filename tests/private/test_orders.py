from datetime import timedelta
from typing import get_args
from uuid import uuid4

import pytest
from django.utils import timezone

from table.live.wire import handshake
from table.live.wire.protocol import Close
from table.models import Action, Attendee, Claim
from table.play.hosting import night_orders
from tests.rig.friends import Friend

ORDERS = {
    "pause": {},
    "resume": {},
    "close": {},
    "add_table": {},
    "announce": {"text": "Supper"},
    "lock": {"on": True},
    "rename": {"title": "Saturday"},
    "settings": {"minimum": 1000},
    "give": {"tag": 0, "amount": 100},
    "stand_up": {"tag": 0},
    "approve": {"tag": 0},
    "decline": {"tag": 0},
    "mute": {"tag": 0, "on": True},
    "remove": {"tag": 0, "on": True},
    "co_host": {"tag": 0, "on": True},
    "start_tournament": {"hands": 2, "stack": 10_000},
    "pin": {"table": None},
    "replace_finalist": {"tag": 0},
    "start_final": {},
    "skip_final": {},
    "step_podium": {},
    "stop_tournament": {},
    "end_tournament": {},
}


def aimed(action, tag):
    return {name: tag if name == "tag" else value for name, value in ORDERS[action].items()}


@pytest.fixture
def friends(mei):
    return mei.start(heads=20)


def test_every_order_is_listed_here():
    assert {one.__struct_config__.tag for one in get_args(night_orders.AnyNightOrder)} == {*ORDERS}


@pytest.mark.parametrize("who", ["stranger", "plain guest", "other host", "former", "removed"])
def test_only_its_own_hosts_can_give_any_order(friends, bo, ana, who):
    friends.seat(ana)
    if who == "other host":
        bo.start()
    if who != "stranger":
        friends.seat(bo)
    if who in ("former", "removed"):
        friends.order("co_host", tag=bo.tag, on=True)
        friends.order("announce", by=bo, text="I am a host")
        friends.order("remove" if who == "removed" else "co_host", tag=bo.tag, on=who == "removed")
    for action in ORDERS:
        assert friends.refused(action, by=bo, **aimed(action, ana.tag)) == (403, "not_host"), action
    assert bo.get(f"{friends.api}/desk").json() == {"host": False, "may_take_over": False}


def test_no_order_reaches_a_guest_who_has_not_come(friends, bo):
    elsewhere = bo.start()
    elsewhere.seat(bo)
    here = friends.seat(friends.host)
    here.do("company", on=True)
    house = next(seat["tag"] for seat in here.felt.seats.values() if seat["house"])
    for action in (action for action, fields in ORDERS.items() if "tag" in fields):
        for tag in (bo.tag, house, 10**9):
            assert friends.refused(action, **aimed(action, tag)) == (400, "no_such_guest"), action


@pytest.mark.parametrize("action", ["void", "reverse", "ban", "erase", "new_shoe", 7, None])
def test_what_only_admin_can_do_is_no_order(friends, action):
    assert friends.refused(action, hand=1) == (400, "bad_message")


def test_an_order_that_is_sent_again_acts_once_even_if_it_changed_nothing(friends, bo):
    own = friends.seat(bo)
    gift, second_pause = str(uuid4()), str(uuid4())
    for _ in range(2):
        friends.order("give", key=gift, tag=bo.tag, amount=5000)
    assert own.chips == 1050
    friends.order("pause")
    friends.order("pause", key=second_pause)
    friends.order("resume")
    friends.order("pause", key=second_pause)
    assert not own.felt.snapshot["paused"]


def test_a_host_who_steps_down_gets_the_same_answer_again(friends, mei, bo):
    friends.seat(bo)
    assert friends.refused("co_host", tag=mei.tag, on=False) == (400, "not_possible")
    assert friends.refused("remove", tag=mei.tag, on=True) == (400, "not_possible")
    friends.order("co_host", tag=bo.tag, on=True)
    key = str(uuid4())
    for _ in range(2):
        friends.order("co_host", key=key, tag=mei.tag, on=False)
    assert [felt.snapshot["table"]["night"]["hosts"] for felt in friends.felts] == [[bo.tag]] * 2


def test_orders_are_in_the_pits_log_by_number(friends, mei):
    for action in ("pause", "announce", "rename", "lock", "close"):
        friends.order(action, **ORDERS[action])
    assert set(Action.objects.values_list("by", flat=True)) == {f"guest #{mei.tag}"}
    assert {"pause", "announce", "change_night", "change_table"} < {
        *Action.objects.values_list("kind", flat=True)
    }


def test_a_pause_a_word_a_lock_and_a_title_reach_every_table_and_a_new_one(friends):
    for action in ("pause", "announce", "lock", "rename", "add_table"):
        friends.order(action, **ORDERS[action])
    shown = [felt.snapshot for felt in friends.felts]
    facts = [(s["paused"], s["table"]["locked"], s["table"]["night"]["name"]) for s in shown]
    assert facts == [(True, True, "Saturday")] * 3
    assert [felt.all("announcement")[-1]["text"] for felt in friends.felts[:1]] == ["Supper"]
    assert shown[1]["announcement"]["text"] == "Supper"


def test_a_lock_lets_in_whoever_has_played_at_any_of_its_tables(friends, bo, ana):
    friends.seat(bo).do("leave")
    friends.order("lock", on=True)
    assert not ana.do(f"{friends.api}/seat")["seated"]
    assert friends.watch(ana).refused("sit", seat=1) == "table_locked"
    west = friends.watch(bo, friends.felts[1])
    assert west.you["has_sat"]
    west.do("sit", seat=1)


def test_a_new_stack_is_for_those_who_have_yet_to_sit(friends, bo, ana):
    early = friends.seat(bo)
    friends.order(
        "settings", stack=500_000, minimum=200_000, maximum=400_000, heads=25, title="Big"
    )
    assert (early.chips, friends.seat(ana).chips) == (1000, 5000)
    assert [felt.snapshot["table"]["minimum"] for felt in friends.felts] == [200_000] * 3
    assert friends.night.name == "Big"


def test_settings_that_fail_anywhere_change_nothing(friends):
    assert friends.refused("settings", title="New", minimum=900_000) == (400, "not_possible")


def test_a_gift_is_told_at_every_table_and_counts_in_no_standings(friends, mei, bo):
    own, gone = friends.seat(mei), friends.seat(bo)
    gone.do("leave")
    friends.order("give", tag=mei.tag, amount=50_000)
    friends.order("give", tag=bo.tag, amount=-2550)
    assert (own.chips, gone.you["stack"]) == (1500, 97_450)
    for felt in friends.felts:
        told = [(one["act"], one["name"], one["amount"]) for one in felt.all("hosted")]
        assert told == [("gift", "Mei", 50_000), ("gift", "Bo", -2550)]
    assert own.felt.all("adjusted", kind="gift", amount=50_000)
    assert [row["net"] for row in friends.read("standings")["standings"]] == [0, 0]


def test_no_gift_is_made_from_a_tournaments_start_to_its_end(friends, mei):
    own = friends.seat(mei)
    friends.order("start_tournament", hands=1, stack=10_000)
    assert friends.refused("give", tag=mei.tag, amount=100) == (400, "not_possible")
    friends.hand({own: {"banker": 20}})
    assert friends.read("standings")["tournament"]["finished"]
    assert friends.refused("give", tag=mei.tag, amount=100) == (400, "not_possible")
    friends.order("end_tournament")
    friends.order("give", tag=mei.tag, amount=100)
    assert own.chips == 120


@pytest.mark.parametrize("amount", [0, -100_001, 10**15])
def test_a_gift_that_cannot_be_made_is_refused(friends, bo, amount):
    friends.seat(bo)
    assert friends.refused("give", tag=bo.tag, amount=amount) == (400, "not_possible")


def test_a_mute_holds_in_this_night_alone_and_a_name_is_no_way_round_it(friends, bo):
    here, there = friends.watch(bo), bo.start().seat(bo)
    friends.order("mute", tag=bo.tag, on=True)
    assert (here.refused("chat", text="Hello"), here.you["muted"]) == ("muted", True)
    assert bo.refused("/api/guest", name="Hello") == (403, "muted")
    there.do("chat", text="Hello")
    assert not there.you["muted"]
    friends.order("mute", tag=bo.tag, on=False)
    here.do("chat", text="Hello")


def test_a_removed_guest_is_out_of_this_night_alone_and_keeps_their_result(friends, bo):
    here, there = friends.seat(bo), bo.start().seat(bo)
    friends.hand({here: {"banker": 20}})
    friends.order("remove", tag=bo.tag, on=True)
    slug = here.felt.row.slug
    assert here.felt.report.dismissed == {bo.tag: Close.BANNED}
    assert handshake.look_up(slug, [bo.secret]) == Close.BANNED
    assert bo.refused(f"{friends.api}/seat") == (403, "banned")
    assert {
        bo.get(path).status_code for path in (f"/tables/{slug}/", f"/nights/{friends.slug}/")
    } == {403}
    for command, fields in {"sit": {"seat": 1}, "chat": {"text": "Hi"}, "claim": {}}.items():
        assert here.refused(command, **fields) == "banned"
    assert (here.seat, bool(there.seat)) == (None, True)
    assert friends.read("standings")["standings"][0]["net"] == 1900
    friends.order("remove", tag=bo.tag, on=False)
    assert friends.seat(bo).chips == 1019


def test_standing_a_guest_up_leaves_their_seats_elsewhere(friends, bo):
    here, there = friends.seat(bo), bo.start().seat(bo)
    friends.order("stand_up", tag=bo.tag)
    assert (here.seat, bool(there.seat)) == (None, True)


def test_a_closed_night_takes_no_order_but_a_new_title(friends):
    friends.order("close")
    assert friends.refused("add_table") == (400, "bets_closed")
    friends.order("close")
    friends.order("rename", title="Last Friday")
    assert friends.read("results")["title"] == "Last Friday"


@pytest.fixture
def lost(friends, bo):
    """Bo has won 19 and been given 5, and asks for the seat from a new browser."""
    old = friends.seat(bo)
    friends.hand({old: {"banker": 20}})
    friends.order("give", tag=bo.tag, amount=500)
    again = Friend("Bo")
    new = friends.watch(again)
    new.do("claim", seat=old.seat)
    return old, again, new


def test_a_seat_is_not_handed_over_while_its_guest_is_there(friends, lost):
    _, again, new = lost
    [request] = friends.read("desk")["requests"]
    assert (request["tag"], request["wants"]["here"]) == (again.tag, True)
    assert friends.refused("approve", tag=again.tag) == (400, "not_possible")
    friends.order("decline", tag=again.tag)
    assert (new.you["claim"], new.seat) == (None, None)


@pytest.mark.parametrize("played_meanwhile", [False, True])
def test_approving_hands_over_this_nights_part_and_no_identity(friends, bo, lost, played_meanwhile):
    old, again, new = lost
    seat, there = old.seat, bo.start().seat(bo)
    old.drop()
    if played_meanwhile:
        new.do("sit", seat=1)
        friends.hand({new: {"player": 100}})
    friends.order("approve", tag=again.tag)

    you = new.you
    assert (you["tag"], you["seat"], you["stack"], you["net"]) == (again.tag, seat, 102_400, 1900)
    assert not new.felt.seats[seat]["away"]
    assert [(row["tag"], row["net"]) for row in friends.read("standings")["standings"]] == [
        (again.tag, 1900)
    ]
    assert (bo.who, again.who, bool(there.seat)) == (bo.tag, again.tag, True)
    assert not new.felt.report.dismissed
    assert not Claim.objects.exists()
    friends.hand({new: {"banker": 20}})
    assert new.chips == 1043


def test_a_tournaments_entry_goes_with_the_seat(friends, lost):
    old, again, new = lost
    friends.order("start_tournament", hands=2, stack=10_000)
    friends.hand({old: {"banker": 20}})
    old.drop()
    friends.order("approve", tag=again.tag)
    friends.hand({new: {"banker": 20}})
    [row] = friends.read("standings")["tournament"]["standings"]
    assert (row["tag"], row["net"]) == (again.tag, 3800)


def test_a_host_cannot_become_another_guest(friends, mei, bo):
    old = friends.seat(bo)
    old.drop()
    friends.watch(mei).do("claim", seat=old.seat)
    assert friends.refused("approve", tag=mei.tag) == (400, "not_possible")


def gone_for(minutes):
    Attendee.objects.update(seen_at=timezone.now() - timedelta(minutes=minutes))


def test_the_guest_who_has_been_there_longest_may_take_over_from_hosts_who_have_gone(
    friends, mei, bo, ana
):
    take_over = f"{friends.api}/take-over"
    host, first = friends.seat(mei), friends.seat(Friend("Left early"))
    first.drop()
    own, _ = friends.seat(bo), friends.seat(ana)
    gone_for(60)
    assert bo.refused(take_over) == (403, "not_host")
    host.drop()
    assert bo.refused(take_over) == (403, "not_host")
    gone_for(11)
    assert ana.refused(take_over) == (403, "not_host")
    assert bo.get(f"{friends.api}/desk").json()["may_take_over"]
    bo.do(take_over)
    friends.order("pause", by=bo)
    friends.order("resume", by=mei)
    assert own.felt.all("hosted", act="take_over", tag=bo.tag)


def test_a_hosts_sheet_is_the_same_whatever_anyone_has_bet(friends, bo):
    own = friends.seat(bo)
    before = friends.read("desk")
    own.bet(banker=200)
    assert friends.read("desk") == before
    assert [(guest["name"], guest["chips"]) for guest in before["guests"]] == [
        ("Mei", None),
        ("Bo", 100_000),
    ]
