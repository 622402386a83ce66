import json

from table.rules.seats import SEATS
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, SIX_CARDS, TIE
from tests.rig.follower import follow, view


def test_every_socket_sees_the_same_hand(server, join):
    slug = server.open_table(cards="4S 3H JD TC 2S 5H")
    mei, watcher = join(slug, "Mei", seat=3), join(slug)
    mei.do("bet", hand=1, bets={"banker": 10_000})
    mei.do("ready", hand=1)

    result = mei.next("result")
    assert (result["player"], result["banker"]) == (["4S", "JD", "2S"], ["3H", "TC", "5H"])
    assert [payout["returned"] for payout in result["payouts"]] == [19_500]
    assert watcher.next("result") == result
    assert mei.sync()["seats"][0]["stack"] == 109_500


def test_ten_guests_and_a_watcher_hear_one_story_through_a_change_of_shoe(server, join):
    slug = server.open_table(cards=PLAYER_WINS + TIE + BANKER_WINS, pace=0.01)
    watcher = join(slug)
    guests = [join(slug, f"Guest {seat}", seat=seat) for seat in SEATS]
    for hand in range(1, 6):
        for number, guest in enumerate(guests):
            side = "player" if (number + hand) % 2 else "banker"
            guest.send("bet", hand=hand, bets={side: 500 + 100 * number, "tie": 100})
            guest.send("ready", hand=hand)
        for guest in guests:
            guest.next("betting", hand=hand + 1)

    assert watcher.sync()["shoe"]["number"] == 2
    story = [m for m in watcher.heard if "version" in m and m["type"] != "snapshot"]
    for client in (watcher, *guests):
        client.sync()
        assert not client.all("error")
        assert follow(view(client.snapshot), client.heard) == view(watcher.all("snapshot")[-1])
        events = [m for m in client.heard if "version" in m and m["type"] != "snapshot"]
        assert events == story[-len(events) :]


def test_the_servers_clock_closes_bets(server, join):
    mei = join(server.open_table(betting_seconds=1), "Mei", seat=1)
    mei.do("bet", hand=1, bets={"tie": 100})
    closes_at = mei.next("bets")["closes_at"]
    assert mei.next("result")["payouts"][0]["stake"] == 100
    assert mei.sync()["now"] >= closes_at
    assert mei.ask("bet", hand=1, bets={"tie": 200})["code"] == "bets_closed"


def test_a_guest_who_reconnects_in_mid_hand_finds_their_seat_bets_and_cards(server, join):
    slug = server.open_table(cards=SIX_CARDS, pace=1)
    mei, ana = join(slug, "Mei", seat=1), join(slug, "Ana", seat=2)
    mei.do("squeezes", on=False)
    for guest, bets in ((mei, {"banker": 2500}), (ana, {"player": 500})):
        guest.do("bet", hand=1, bets=bets)
        guest.do("ready", hand=1)
    mei.do("draw", hand=1)
    ana.next("squeeze")
    ana.do("turn", hand=1, side="player", index=0)
    mei.close()
    assert ana.next("seat", seat=1)["guest"]["away"]

    again = join(slug, cookie=mei.cookie).snapshot
    assert (again["phase"], again["you"]["seat"]) == ("dealing", 1)
    assert again["cards"]["player"][0] == "4S"
    assert (again["seats"][0]["bets"], again["seats"][0]["away"]) == ({"banker": 2500}, False)


def test_only_the_squeezers_bend_of_the_card_in_hand_is_passed_on(server, join):
    slug = server.open_table(cards=SIX_CARDS, pace=2)
    mei, ana, watcher = join(slug, "Mei", seat=1), join(slug, "Ana", seat=2), join(slug)
    bend = {"hand": 1, "side": "player", "index": 0, "edge": "left", "amount": 0.5}
    mei.do("bet", hand=1, bets={"player": 500})
    mei.send("bend", **bend | {"amount": 0.1})
    mei.do("ready", hand=1)
    ana.do("ready", hand=1)
    mei.do("draw", hand=1)
    mei.next("squeeze")
    for other in (ana, watcher):
        other.send("bend", **bend | {"amount": 0.2})
        other.sync()
    for wrong in ({"index": 1}, {"side": "banker"}, {"hand": 2}):
        mei.send("bend", **bend | wrong)
    unanswered = mei.send("bend", **bend)
    mei.socket.send(json.dumps({"type": "bend", **bend, "corner": "top"}))
    for client in (mei, ana, watcher):
        client.sync()

    passed_on = [{"type": "bend", **bend}, {"type": "bend", **bend, "corner": "top"}]
    assert ana.all("bend") == watcher.all("bend") == passed_on
    assert mei.all("bend") == mei.all("error") == []
    assert unanswered not in [answer["id"] for answer in mei.all("ok")]
