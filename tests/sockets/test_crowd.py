"""Many sockets, and many commands, at once."""

from collections import Counter

from table.live.wire.limits import BURST, COMMANDS_A_SECOND, Allowance
from tests.rig.follower import follow, view


def outcomes(sent):
    return Counter(client.answer(id_).get("code", "ok") for client, id_ in sent)


def test_a_guests_sockets_share_one_seat_until_the_last_of_them_closes(server, join):
    slug = server.open_table()
    first, watcher = join(slug, "Mei"), join(slug)
    tabs = [first, *(join(slug, cookie=first.cookie) for _ in range(5))]
    for tab, seat in ((tabs[0], 3), (tabs[1], 7)):
        tab.do("sit", seat=seat)
        assert [other.next("snapshot")["you"]["seat"] for other in tabs] == [seat] * 6
    for tab in tabs[1:]:
        tab.close()
    assert [(seat["seat"], seat["away"]) for seat in first.sync()["seats"]] == [(7, False)]
    first.close()
    watcher.next("seat", seat=7)
    assert watcher.next("seat", seat=7)["guest"]["away"]
    assert len(watcher.all("snapshot")) == 1


def test_of_ten_guests_who_race_for_a_seat_one_gets_it(shared, join):
    rivals = [join(shared, f"Rival {number}") for number in range(10)]
    for seat in (1, 2, 3):
        sent = [(rival, rival.send("sit", seat=seat)) for rival in rivals]
        assert outcomes(sent) == {"ok": 1, "seat_taken": 9}
    for rival in rivals:
        rival.do("leave")


def test_sockets_that_race_for_a_guests_last_chips_stake_them_once(server, join):
    slug = server.open_table(stack=10)
    mei = join(slug, "Mei", seat=1)
    wishes = [{"player": 1000}, {"banker": 1000}, {"tie": 1000}, {"banker": 1000, "tie": 100}]
    tabs = [join(slug, cookie=mei.cookie) for _ in wishes]
    race = list(zip(tabs, wishes, strict=True)) * 10
    sent = [(tab, tab.send("bet", hand=1, bets=bets)) for tab, bets in race]
    assert outcomes(sent) == {"ok": 30, "not_enough_chips": 10}
    [seat] = mei.sync()["seats"]
    assert seat["bets"] in wishes[:3]
    assert {event["stack"] for event in mei.all("bets")} == {seat["stack"]} == {0}


def test_a_burst_of_forty_commands_applies_in_order(shared, join):
    mei = join(shared, "Mei")
    sent = [mei.send("sit", seat=9)]
    sent += [mei.send("bet", hand=1, bets={"tie": 100 * chips}) for chips in range(1, 38)]
    sent += [mei.send("leave"), mei.send("sync")]
    mei.answer(sent[-1])
    assert [answer["id"] for answer in mei.all("ok")] == sent
    assert [event["bets"]["tie"] for event in mei.all("bets")] == list(range(100, 3800, 100))
    assert mei.heard.index(mei.all("snapshot")[-1]) < mei.heard.index(mei.all("ok")[-1])
    follow(view(mei.snapshot), mei.heard)


def test_a_flood_is_refused_as_too_fast_and_costs_other_sockets_nothing(shared, join):
    flooder, other = join(shared), join(shared)
    sent = [(flooder, flooder.send("sync")) for _ in range(300)]
    other.sync()
    counted = outcomes(sent)
    assert counted.keys() == {"ok", "too_fast"}
    assert counted["ok"] >= 40


def test_twenty_commands_a_second_in_bursts_of_forty_always_pass():
    allowance = Allowance(COMMANDS_A_SECOND, BURST)
    times = [0] * 40 + [n / 20 for n in range(1, 200)] + [12 + n // 40 * 2 for n in range(400)]
    assert all(allowance.take(1000 + time) for time in times)


def test_refused_commands_do_not_use_up_the_allowance():
    allowance = Allowance(per_second=1, burst=2)
    assert [allowance.take(now) for now in (5, 5, 5, 5.5, 6, 6)] == [1, 1, 0, 0, 1, 0]


def test_heartbeats_carry_the_latest_version_and_the_count_of_watchers(server, join):
    slug = server.open_table()
    mei = join(slug, "Mei", seat=1)
    watchers = [join(slug), join(slug, "Ana")]
    assert mei.next("heartbeat", watchers=2)["latest"] == mei.sync()["version"]
    watchers[0].close()
    mei.next("heartbeat", watchers=1)


def test_chat_reaches_every_socket_and_the_next_snapshot(shared, join):
    mei, watcher = join(shared, "Mei"), join(shared)
    mei.do("chat", text="<b>莊</b> \x00\u2028wins")
    assert watcher.next("chat") == mei.next("chat")
    assert join(shared).snapshot["chat"][-1]["text"] == "<b>莊</b> wins"
