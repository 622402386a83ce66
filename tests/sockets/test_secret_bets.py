import json
from contextlib import closing

from tests.protocol import schema
from tests.rig import follower
from tests.rig.client import Client
from tests.rig.felt import BANKER_WINS
from tests.rig.host import Host
from tests.rig.server import http

SIGNAL = (
    "from table.play.pit.tournaments import start_tournament;"
    "start_tournament(order, Night.objects.get(slug={!r}), 1, 100, secret_hands=1)"
)
# Mei's stakes and what they leave her, which are like no other amount at the table.
TELLING = {3700, 6300, 4300, 5700}


def numbers(told):
    found = set()
    json.loads(json.dumps(told), parse_int=lambda digits: found.add(int(digits)))
    return found


def test_a_secret_bet_reaches_its_owners_tabs_and_nobody_else_until_bets_close(server, join):
    with Host(server) as host:
        night = host.night()
        slug = host.open(BANKER_WINS * 2, night=night, pace=0, betting_seconds=600)
        mei, ana = join(slug, "Mei", seat=1), join(slug, "Ana", seat=2)
        tab = join(slug, cookie=mei.cookie)
        host.run(SIGNAL.format(night))
    mei.next("tournament")
    watcher = join(slug)
    with closing(Client(server, night, kind="nights")) as tv:
        for socket in (tv, ana, watcher):
            socket.do("standings")
        for stake in (3700, 4300):
            mei.do("bet", hand=1, bets={"player": stake})
        mei.do("ready", hand=1)
        for own in (mei, tab):
            own.next("bets", ready=True)
            seat = own.next("snapshot")["seats"][0]
            assert (seat["bets"], seat["stack"]) == ({"player": 4300}, 5700)
        for other in (ana, watcher):
            assert other.sync()["seats"][0]["secret"]
            assert len(other.all("bets")) == 2
        with closing(Client(server, night, kind="nights")) as second_tv:
            late = [second_tv.heard, join(slug).heard]
        with http.open(f"{server.url}/api/nights/{night}/standings") as route:
            late.append(json.load(route))
        assert not numbers([ana.heard, watcher.heard, tv.heard, late]) & TELLING

        ana.do("ready", hand=1)
        while not (last := tv.next("night")["tables"][0]["last"]):
            assert not numbers(tv.heard) & TELLING
        assert last["staked"] == 4300
    for socket in (tab, watcher):
        socket.next("result")
        assert socket.all("bets")[-2]["bets"] == {"player": 4300}
        assert schema.faults(socket.heard) == []
    known = follower.follow(follower.view(watcher.snapshot), watcher.heard[1:])
    assert known["seats"][1]["stack"] == 5700
