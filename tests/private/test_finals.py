"""A final, run by a guest host through the routes. Banker wins every hand."""

import re
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from tests.admin.desk import at, words
from tests.admin.files import columns, rows_of
from tests.rig.friends import Friend

FINAL = {"hands": 1, "stack": 10_000, "final": {"seats": 2, "hands": 1}}


@pytest.fixture
def club(mei):
    return mei.found()


@pytest.fixture
def friends(mei, bo, ana, club):
    """Ana has won most tonight. Mei and Bo have qualified, in that order."""
    friends = mei.start(club=club, game="no_commission")
    friends.mei, friends.bo, friends.ana = map(friends.seat, (mei, bo, ana))
    friends.hand({friends.mei: {}, friends.bo: {}, friends.ana: {"banker": 500}})
    friends.order("start_tournament", podium_by_hand=True, **FINAL)
    assert friends.refused("start_final") == (400, "not_possible")
    friends.hand({friends.mei: {"banker": 20}, friends.bo: {"banker": 10}, friends.ana: {}})
    return friends


def crown_bo(friends):
    friends.order("start_final")
    friends.hand({friends.mei: {"player": 50}, friends.bo: {"player": 10}})


def names(rows):
    return [row["name"] for row in rows]


def finalists(friends):
    rows = friends.read("standings")["tournament"]["standings"]
    return names(row for row in rows if row.get("finalist"))


def test_the_standings_route_follows_the_rounds(friends):
    def told():
        event = friends.read("standings")["tournament"]
        rows = [(row["place"], row["name"], row["chips"]) for row in event["standings"]]
        return event["round"], event["final_table"], event["finished"], rows

    rows = [(1, "Mei", 12_000), (2, "Bo", 11_000), (3, "Ana", 9500)]
    assert told() == ("qualifying", None, False, rows)
    crown_bo(friends)
    rows = [(1, "Bo", 9000), (2, "Mei", 5000), (3, "Ana", 9500)]
    assert told() == ("final", friends.felts[0].row.slug, True, rows)


def test_one_key_starts_one_final_and_only_a_host_may(friends, bo):
    for action in ("start_final", "skip_final", "step_podium"):
        assert friends.refused(action, by=bo) == (403, "not_host")
    key = str(uuid4())
    for _ in range(2):
        friends.order("start_final", key=key)
    assert friends.refused("start_final") == (400, "not_possible")
    assert friends.night.tournaments.count() == 2


@pytest.mark.parametrize(
    "fields",
    [
        {"final": {"seats": 2}},
        {"final": {"seats": 1, "hands": 1}},
        {"final": {"seats": 2, "hands": 2**70}},
        {"final": {"seats": "2", "hands": 1}},
        {"final": 2},
        {"secret_hands": -1},
        {"secret_hands": True},
    ],
)
def test_a_final_that_makes_no_sense_is_refused(mei, fields):
    friends = mei.start()
    friends.seat(mei)
    assert friends.refused("start_tournament", **FINAL | fields)[0] == 400


def test_no_gift_is_made_between_the_rounds_or_at_the_podium(friends, bo):
    assert friends.refused("give", tag=bo.tag, amount=100) == (400, "not_possible")
    crown_bo(friends)
    assert friends.refused("give", tag=bo.tag, amount=100) == (400, "not_possible")
    friends.order("end_tournament")
    friends.order("give", tag=bo.tag, amount=100)
    assert friends.bo.chips == 91


def test_only_a_finalist_who_has_gone_can_be_replaced(friends, bo):
    def on_the_sheet():
        listed = friends.read("desk")["tournament"]["finalists"]
        return [(row["name"], row["here"], row["replaced"]) for row in listed]

    assert friends.refused("replace_finalist", tag=bo.tag) == (400, "not_possible")
    friends.bo.drop()
    assert on_the_sheet() == [("Mei", True, False), ("Bo", False, False)]
    friends.order("replace_finalist", tag=bo.tag)
    assert on_the_sheet() == [("Mei", True, False), ("Bo", False, True), ("Ana", True, False)]
    assert finalists(friends) == ["Mei", "Ana"]
    friends.order("replace_finalist", tag=bo.tag, on=False)
    assert finalists(friends) == ["Mei", "Bo"]


def test_a_removed_guest_loses_their_seat_in_it_until_they_are_let_back_in(friends, bo):
    def on_the_results():
        [event] = friends.read("results")["tournaments"]
        return names(row for row in event["standings"] if row.get("finalist"))

    for removed, expected in ((True, ["Mei", "Ana"]), (False, ["Mei", "Bo"])):
        friends.order("remove", tag=bo.tag, on=removed)
        assert on_the_results() == finalists(friends) == expected


def test_a_finalist_in_a_new_browser_is_handed_their_place_in_both_rounds(friends):
    friends.order("start_final")
    friends.bo.drop()
    again = friends.watch(Friend("Bo"))
    again.do("claim")
    friends.order("approve", tag=again.tag)
    friends.hand({friends.mei: {"banker": 5}, again: {"banker": 10}})
    rows = friends.read("standings")["tournament"]["standings"]
    assert (names(rows), rows[0]["tag"]) == (["Bo", "Mei", "Ana"], again.tag)


def test_only_the_page_holds_the_podium_back_and_only_until_the_champion_is_shown(friends, bo):
    assert friends.refused("step_podium") == (400, "not_possible")
    crown_bo(friends)
    assert names(friends.read("results")["tournaments"][0]["standings"]) == ["Bo", "Mei", "Ana"]
    seen = []
    for _ in range(6):
        desk, page = friends.read("desk")["tournament"], bo.get(f"/nights/{friends.slug}/results/")
        step = friends.read("standings")["tournament"]["unveiling"]["step"]
        seen.append((step, desk["act"], desk["next_place"], "Your place" in page.text))
        friends.order("step_podium")
    assert seen == [
        (0, "podium", 3, False),
        (1, "podium", 2, False),
        (2, "podium", 1, False),
        (3, "podium", None, True),
        (4, "awards", None, True),
        (4, "awards", None, True),
    ]


@pytest.mark.parametrize("ending", [["close"], ["end_tournament", "close"]])
def test_everything_names_the_same_champion(friends, bo, club, client, ending):
    crown_bo(friends)
    order = ["Bo", "Mei", "Ana"]
    assert names(friends.read("standings")["tournament"]["standings"]) == order
    for action in ending:
        friends.order(action)

    told = friends.read("results")
    assert [names(event["standings"]) for event in told["tournaments"]] == [order]
    assert told["standings"][0]["name"] == "Ana"

    page = bo.get(f"/nights/{friends.slug}/results/").text
    assert re.search(r'data-place="1">.*?data-tag="(\d+)"', page, re.DOTALL)[1] == str(bo.tag)
    assert "Your place: <b>1</b> of 3" in page

    season = bo.get(f"/api/clubs/{club}").json()["standings"]
    assert [(row["name"], row["points"]) for row in season] == [("Bo", 3), ("Mei", 2), ("Ana", 1)]

    client.force_login(User.objects.create(username="host", is_staff=True, is_superuser=True))
    pit = words(client.get(at("table_night_change", friends.night.pk)))
    assert re.findall(r" 1 (\w+) #", pit) == ["Bo"]
    export = client.get(reverse("admin:export", args=["standings"]), {"night": friends.night.pk})
    assert columns(rows_of(export), "Tournament", "Place", "Guest")[:4] == [
        (1, 1, "Bo"),
        (1, 2, "Mei"),
        (1, 3, "Ana"),
        ("", 1, "Ana"),
    ]
