import json

import pytest
from django.test import Client

from table.models import Guest
from table.play.house import guests
from table.play.pit import people
from table.views.identity import PORTRAITS_A_MINUTE
from tests.protocol import schema
from tests.rig.felt import Felt, everything_stored

pytestmark = pytest.mark.django_db


def choose(client, portrait):
    return client.post("/api/guest/portrait", {"portrait": portrait}, "application/json")


@pytest.fixture
def mei(client):
    mei = Felt().guest("Mei", seat=1)
    client.cookies["guest"] = mei.secret
    return mei


def everywhere(client, guest):
    """Their seat, their `you`, their line of chat and their standing."""
    felt = guest.felt
    standings = client.get(f"/api/tables/{felt.row.slug}/standings").json()["standings"]
    shown = (felt.seats[1], guest.you, felt.snapshot["chat"][0], standings[0])
    return [part.get("portrait", "left out") for part in shown]


@pytest.mark.parametrize("portrait", [0, 2**31 - 1])
def test_a_portrait_is_shown_wherever_its_guest_is_and_left_out_unless_chosen(
    client, mei, portrait
):
    mei.do("chat", text="Hello")
    assert everywhere(client, mei) == ["left out"] * 4
    assert choose(client, portrait).json() == {"portrait": portrait}
    assert everywhere(client, mei) == [portrait] * 4
    assert mei.do("react", reaction="thanks")[-1]["portrait"] == portrait
    assert schema.faults(mei.felt.heard) == []
    assert choose(client, None).json() == {"portrait": None}
    assert everywhere(client, mei) == ["left out"] * 4


def test_every_table_where_they_sit_hears_of_a_new_portrait_once(client, mei):
    elsewhere = mei.at(Felt())
    elsewhere.do("sit", seat=2)
    for _ in range(2):
        choose(client, 7)
    for guest in (mei, elsewhere):
        assert guest.felt.decide().you[mei.tag].portrait == 7
        assert [event["guest"].get("portrait") for event in guest.felt.all("seat")] == [None, 7]


def test_a_portrait_goes_with_its_guest_to_another_device(client, mei):
    choose(client, 7)
    link = client.post(f"/api/tables/{mei.felt.row.slug}/move").json()["link"]
    assert guests.find(Client().post(link).cookies["guest"].value).portrait == 7


def test_erasing_a_guest_clears_their_portrait(client, mei):
    choose(client, 1234567)
    mei.felt.host(people.erase, mei.guest)
    assert Guest.objects.get().portrait is None
    assert '"portrait":1234567' not in str(everything_stored())


BAD = [True, False, 1.0, 1.5, -1, 2**31, 10**30, "7", [7]]


@pytest.mark.parametrize(
    "body", [*(json.dumps({"portrait": bad}) for bad in BAD), "{}", "", "7", "portrait=7"]
)
def test_anything_but_an_integer_in_range_or_null_is_refused_with_the_cause(client, mei, body):
    answer = client.post("/api/guest/portrait", body, "application/json")
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_message")
    assert "`portrait` is an integer from 0 to 2147483647" in answer.json()["message"]
    assert Guest.objects.get().portrait is None


def test_the_nameless_and_the_banned_choose_no_portrait(client, mei):
    Guest.objects.update(banned=True)
    answers = [choose(browser, 7) for browser in (Client(), client)]
    told = [(answer.status_code, answer.json()["code"]) for answer in answers]
    assert told == [(400, "no_guest"), (403, "banned")]
    assert client.get("/api/guest/portrait").status_code == 405


def test_only_so_many_changes_of_portrait_are_taken_in_a_minute(client):
    _, client.cookies["guest"] = guests.welcome("Mei")
    for portrait in range(1, PORTRAITS_A_MINUTE + 1):
        assert choose(client, portrait).status_code == 200
    answer = choose(client, 0)
    assert (answer.status_code, answer.json()["code"]) == (429, "too_fast")
    assert 0 < int(answer["Retry-After"]) <= 60
    assert choose(client, PORTRAITS_A_MINUTE).status_code == 200
