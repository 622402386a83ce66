import pytest
from django.test import Client

from table.models import Guest, Stack
from table.play.house import guests
from table.rules.seats import SEATS
from tests.rig.felt import Felt

pytestmark = pytest.mark.django_db


@pytest.fixture
def mei(client):
    guest, client.cookies["guest"] = guests.welcome("Mei")
    return guest


def play(client):
    response = client.post("/api/play", {}, "application/json")
    return response.status_code, response.json()


def test_a_guest_is_told_their_table_however_often_they_ask(client, mei):
    slug = Felt().row.slug
    told = {"table": slug, "url": f"/tables/{slug}/", "seated": True}
    assert play(client) == play(client) == (200, told)
    assert mei.stacks.get().seat == 6


def test_the_setting_says_whether_a_full_house_opens_a_table_or_is_watched(client, mei, settings):
    felt = Felt()
    felt.seat(*SEATS)
    assert settings.GUEST_TABLES == 500
    settings.GUEST_TABLES = 0
    slug = felt.row.slug
    assert play(client) == (200, {"table": slug, "url": f"/tables/{slug}/", "seated": False})
    settings.GUEST_TABLES = 1
    _, told = play(client)
    assert told["seated"]
    assert "Salon 2" in client.get(told["url"]).text


def test_the_nameless_the_banned_and_those_with_no_table_are_told_why_not(client, mei, settings):
    def refusal(browser):
        status, told = play(browser)
        return status, told["code"]

    settings.GUEST_TABLES = 0
    assert refusal(Client()) == (400, "no_guest")
    assert refusal(Client(enforce_csrf_checks=True)) == (403, "csrf_failed")
    assert refusal(client) == (400, "bets_closed")
    Felt()
    assert client.get("/api/play").status_code == 405
    Guest.objects.update(banned=True)
    assert refusal(client) == (403, "banned")
    assert not Stack.objects.exists()
