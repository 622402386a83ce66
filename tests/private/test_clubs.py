from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from table.models import Club
from table.play.hosting import limits
from tests.rig.friends import Friend

ORDERS = {"new_season": {}, "rename": {"name": "The Eights"}, "co_host": {"tag": 1, "on": True}}


@pytest.fixture
def club(mei):
    return mei.found()


def season(friend, club):
    rows = friend.get(f"/api/clubs/{club}").json()["standings"]
    return [(row["place"], row["name"], row["points"], row["nights"], row["net"]) for row in rows]


def evening(host, club, bets):
    """One hand, which Banker wins, and the night closes."""
    friends = host.start(club=club)
    friends.hand({friends.seat(friend): own for friend, own in bets.items()})
    friends.order("close")
    return friends


def test_one_key_founds_one_club_at_an_address_that_cannot_be_guessed(mei):
    key = str(uuid4())
    answer = mei.do("/api/clubs", key=key, name=" The\tNines ")
    assert mei.do("/api/clubs", key=key, name=" The\tNines ") == answer
    assert len(answer["club"]) >= 16
    assert answer["url"] == f"/clubs/{Club.objects.get().slug}/"
    told = {"name": "The Nines", "season": 1, "standings": [], "nights": []}
    assert Friend().get(f"/api/clubs/{answer['club']}").json() == told


def test_a_name_is_refused_as_a_guests_is_and_stays_text(mei, monkeypatch):
    for name in ("", "\u2800", "x" * 61):
        assert mei.refused("/api/clubs", name=name) == (400, "bad_name")
    club = mei.found("<img src=x>")
    for path in (f"/clubs/{club}/", "/", "/me/", "/start/"):
        assert "&lt;img src=x&gt;" in mei.get(path).text
        assert "<img src=x>" not in mei.get(path).text
    monkeypatch.setattr(limits, "CLUBS_A_GUEST", 1)
    assert mei.refused("/api/clubs", name="Another") == (400, "over_limit")


def test_a_night_gives_a_point_for_playing_and_one_for_each_player_behind(mei, bo, ana, club):
    idle, twin = Friend("Idle"), Friend("Twin")
    bets = {mei: {"banker": 20}, bo: {"player": 10}, twin: {"player": 10}, ana: {"player": 50}}
    evening(mei, club, bets | {idle: {}})
    assert season(mei, club) == [
        (1, "Mei", 4, 1, 1900),
        (2, "Bo", 2, 1, -1000),
        (2, "Twin", 2, 1, -1000),
        (4, "Ana", 1, 1, -5000),
    ]
    evening(mei, club, {ana: {"banker": 100}, bo: {"banker": 20}, mei: {"player": 500}})
    assert season(mei, club) == [
        (1, "Mei", 5, 2, -48_100),
        (2, "Ana", 4, 2, 4500),
        (3, "Bo", 4, 2, 900),
        (4, "Twin", 2, 1, -1000),
    ]


def test_an_open_night_gives_no_points_yet(mei, club):
    friends = mei.start(club=club)
    friends.hand({friends.seat(mei): {"banker": 20}})
    told = mei.get(f"/api/clubs/{club}").json()
    assert told["standings"] == []
    assert told["nights"] == [
        {"night": friends.slug, "title": "Friday", "closed": False, "season": 1}
    ]


def test_places_are_the_last_tournaments_and_those_who_did_not_enter_share_the_last(
    mei, bo, ana, club
):
    friends, early = mei.start(club=club), Friend("Early")
    one, two, three, four = map(friends.seat, (mei, bo, ana, early))
    friends.hand({one: {"banker": 400}, two: {}, three: {"banker": 500}, four: {"player": 5}})
    three.do("leave")
    four.do("leave")
    for winner, loser in ((one, two), (two, one)):
        friends.order("start_tournament", hands=1, stack=10_000)
        friends.hand({winner: {"banker": 20}, loser: {"player": 20}})
        friends.order("end_tournament")
    friends.order("close")
    assert [row[1:3] for row in season(mei, club)] == [
        ("Bo", 4),
        ("Mei", 3),
        ("Ana", 1),
        ("Early", 1),
    ]


def test_a_point_won_from_a_guest_outlives_their_erasure(mei, bo, club):
    evening(mei, club, {mei: {"banker": 20}, bo: {"player": 20}})
    bo.do("/api/guest/erase", tag=bo.tag)
    assert season(mei, club) == [(1, "Mei", 2, 1, 1900)]


def test_a_new_season_starts_from_nothing_once_and_keeps_the_old_ones_winner(mei, bo, club):
    evening(mei, club, {bo: {"banker": 20}, mei: {"player": 20}})
    tonight, key = mei.start(club=club), str(uuid4())
    for _ in range(2):
        mei.do(f"/api/clubs/{club}/host", key=key, action="new_season")
    assert (mei.get(f"/api/clubs/{club}").json()["season"], season(mei, club)) == (2, [])
    tonight.hand({tonight.seat(mei): {"banker": 20}})
    tonight.order("close")
    assert season(mei, club) == [(1, "Mei", 1, 1, 1900)]
    page = mei.get(f"/clubs/{club}/").context
    assert [(number, [one.name for one in won]) for number, won in page["past"]] == [(1, ["Bo"])]
    assert {one.award: (one.name, one.value) for one in page["records"]} == {
        "biggest_win": ("Bo", 1900),
        "best_night": ("Bo", 1900),
        "most_nights": ("Mei", 2),
    }


@pytest.mark.parametrize("who", ["stranger", "member", "other host", "former host"])
def test_only_its_hosts_run_a_club_or_start_a_night_in_it(mei, bo, club, who):
    orders = f"/api/clubs/{club}/host"
    if who in ("member", "former host"):
        evening(mei, club, {bo: {}})
    if who == "other host":
        bo.found()
    if who == "former host":
        mei.do(orders, action="co_host", tag=bo.tag, on=True)
        bo.start(club=club)
        mei.do(orders, action="co_host", tag=bo.tag, on=False)
    for action, fields in ORDERS.items():
        assert bo.refused(orders, action=action, **fields) == (403, "not_host")
    assert bo.refused("/api/nights", title="Mine", club=club) == (403, "not_host")
    assert bo.start().refused("settings", club=club) == (403, "not_host")
    assert bo.refused("/api/clubs", name="Mine", night=mei.start().slug) == (403, "not_host")


def test_a_host_is_a_member_and_the_last_one_stays(mei, bo, club):
    orders = f"/api/clubs/{club}/host"
    assert mei.refused(orders, action="co_host", tag=bo.tag, on=True) == (400, "no_such_guest")
    assert mei.refused(orders, action="co_host", tag=mei.tag, on=False) == (400, "not_possible")


def test_its_link_takes_a_member_to_tonights_table_and_offers_it_to_anyone_else(mei, bo, ana, club):
    last = evening(mei, club, {bo: {"banker": 20}})
    assert "Start the next night" in mei.get(f"/clubs/{club}/").text
    assert "Start the next night" not in bo.get(f"/clubs/{club}/").text
    tonight = mei.do("/api/nights", title="Friday", after=last.slug)["url"]
    assert bo.get(f"/clubs/{club}/").url == f"{tonight}#sit"
    for page in (ana.get(f"/clubs/{club}/"), bo.get(f"/clubs/{club}/season/")):
        assert f'href="{tonight}#sit"' in page.text
    assert f'href="/clubs/{club}/"' in bo.get("/").text


def test_more_nights_cost_no_page_more_queries(mei, bo, club):
    def queries():
        counts = []
        for path in ("/", f"/clubs/{club}/", f"/api/clubs/{club}", "/me/"):
            with CaptureQueriesContext(connection) as made:
                assert mei.get(path).status_code == 200
            counts.append(len(made))
        return counts

    def play():
        friends = mei.start(club=club)
        one, two = friends.seat(mei), friends.seat(Friend("New"))
        friends.order("start_tournament", hands=1, stack=10_000)
        friends.hand({one: {"banker": 20}, two: {"player": 20}})
        friends.order("close")
        mei.do(f"/api/clubs/{club}/host", action="new_season")

    play()
    few = queries()
    for _ in range(13):
        play()
    assert queries() == few
