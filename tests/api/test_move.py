import time
from copy import deepcopy
from urllib.parse import urlsplit

import pytest
from django.test import Client

from table.play.house import guests
from table.play.pit import people
from table.views.qr import qr_code
from tests.rig.felt import Felt

pytestmark = pytest.mark.django_db


@pytest.fixture
def mei():
    return Felt().guest("<Mei>")


@pytest.fixture
def link(mei):
    laptop = Client()
    laptop.cookies["guest"] = mei.secret
    offer = laptop.post(f"/api/tables/{mei.felt.row.slug}/move").json()
    assert (offer["qr_code"], offer["seconds"]) == (qr_code(offer["link"]), 300)
    assert mei.secret not in offer["link"]
    return urlsplit(offer["link"]).path


def test_only_a_guest_is_offered_a_link(client, mei):
    assert client.post(f"/api/tables/{mei.felt.row.slug}/move").json()["code"] == "no_guest"
    assert client.post("/api/tables/nowhere/move").status_code == 404


def test_a_banned_guest_can_neither_move_nor_use_a_link_made_earlier(client, mei, link):
    mei.felt.host(people.ban, mei.guest)
    client.cookies["guest"] = mei.secret
    assert client.post(f"/api/tables/{mei.felt.row.slug}/move").json()["code"] == "banned"
    assert Client().post(link).status_code == 410


def test_looking_at_the_link_moves_nobody(client, mei, link):
    page = client.get(link)
    assert "&lt;Mei&gt;" in page.content.decode()
    assert "guest" not in page.cookies
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    assert guests.find(mei.secret) == mei.guest


def test_the_link_works_once_and_shuts_out_the_old_device(client, mei, link):
    moved = client.post(link)
    assert moved.url == mei.felt.row.get_absolute_url()
    assert (guests.find(moved.cookies["guest"].value), guests.find(mei.secret)) == (mei.guest, None)
    assert Client().get(link).status_code == Client().post(link).status_code == 410


def test_of_two_devices_that_race_for_a_link_one_gets_the_guest(mei):
    token = guests.move_token(mei.guest)
    first, second = guests.guest_to_move(token), guests.guest_to_move(token)
    assert guests.move(first)
    assert guests.move(second) is None


@pytest.mark.parametrize(("seconds", "status"), [(240, 302), (301, 410)])
def test_the_link_lasts_five_minutes(client, link, monkeypatch, seconds, status):
    later = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.post(link).status_code == status


def test_a_link_that_is_altered_or_made_up_moves_nobody(client, mei):
    other = mei.felt.guest("Ana")
    signed = guests.move_token(mei.guest).partition(":")[2]
    for token in (f"{other.tag}:{signed}", f"{mei.tag}:{signed}x", mei.tag, "²:", "9" * 40, "%00"):
        assert client.post(f"/tables/{mei.felt.row.slug}/move/{token}/").status_code == 410


def test_a_second_tap_gets_the_answer_that_the_first_abandoned(client, mei, link):
    client.get(link)
    before = deepcopy(client.cookies)
    first = client.post(link)
    secret, revision = first.cookies["guest"].value, mei.felt.round.revision
    client.cookies = before
    assert "Move to this device" in client.get(link).text
    second = client.post(link)
    assert (second.url, second.cookies["guest"].value) == (first.url, secret)
    assert guests.find(secret) == mei.guest
    # The sockets that the first answer may have opened are left alone.
    assert mei.felt.round.revision == revision

    other = Client()
    other.get("/")
    assert other.get(link).status_code == other.post(link).status_code == 410


def test_two_taps_that_race_both_get_the_guest(client, mei, link, monkeypatch):
    client.get(link)
    unmoved = guests.guest_to_move(link.split("/")[-2])
    first = client.post(link).cookies["guest"].value
    monkeypatch.setattr(guests, "guest_to_move", lambda token: unmoved)
    assert client.post(link).cookies["guest"].value == first
    assert Client().post(link).status_code == 410


def test_going_back_to_the_link_says_that_the_move_is_done(client, link):
    client.post(link)
    page = client.get(link)
    assert page.status_code == 410
    assert "You play here as <bdi>&lt;Mei&gt;</bdi>" in page.text


@pytest.mark.parametrize("since", ["moved on", "banned", "erased"])
def test_a_used_link_never_takes_a_guest_back(client, mei, link, since):
    client.post(link)
    mei.guest.refresh_from_db()
    if since == "moved on":
        guests.move(mei.guest)
    else:
        mei.felt.host(people.ban if since == "banned" else people.erase, mei.guest)
    assert client.post(link).status_code == 410
