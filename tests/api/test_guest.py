import json

import pytest
from django.core.cache import cache
from django.test import Client

from table.models import Guest
from table.play import guests

pytestmark = pytest.mark.django_db


def name(client, called, **extra):
    return client.post("/api/guest", json.dumps({"name": called}), "application/json", **extra)


def test_naming_a_guest_needs_the_lobbys_csrf_token_and_our_own_origin():
    browser = Client(enforce_csrf_checks=True)
    token = {"X-CSRFToken": browser.get("/").cookies["csrftoken"].value}
    assert name(browser, "Mei").status_code == 403
    foreign = token | {"Origin": "http://elsewhere.example"}
    assert name(browser, "Mei", headers=foreign).status_code == 403
    assert browser.get("/api/guest").status_code == 405
    assert not Guest.objects.exists()
    assert name(browser, "Mei", headers=token).status_code == 200


@pytest.mark.parametrize("tls", [False, True])
def test_the_cookie_is_private_lasting_and_secure_only_with_tls(client, settings, tls):
    settings.SESSION_COOKIE_SECURE = tls
    response = name(client, "  梅 ")
    cookie, guest = response.cookies["guest"], Guest.objects.get()
    assert response.json() == {"name": "梅", "tag": guest.pk}
    assert (cookie["httponly"], cookie["samesite"], bool(cookie["secure"])) == (True, "Lax", tls)
    assert cookie["max-age"] > 365 * 24 * 3600
    assert guests.find(cookie.value) == guest
    assert guests.find(guest.key) is None


def test_naming_again_renames_the_same_guest(client):
    assert name(client, "Mei").json()["tag"] == name(client, "May").json()["tag"]
    assert name(client, "").status_code == 400
    assert Guest.objects.get().name == "May"


@pytest.mark.parametrize("code", ["muted", "banned"])
def test_a_muted_or_banned_guest_cannot_take_another_name(client, code):
    name(client, "Mei")
    Guest.objects.update(**{code: True})
    response = name(client, "Rude")
    assert (response.status_code, response.json()["code"]) == (403, code)
    assert Guest.objects.get().name == "Mei"


def test_a_cookie_that_the_house_does_not_know_is_replaced(client):
    client.cookies["guest"] = "made-up"
    assert name(client, "Mei").cookies["guest"].value != "made-up"


BODIES = {
    "empty": (b"", "bad_message"),
    "a form": (b"name=Mei", "bad_message"),
    "a list": (b'["Mei"]', "bad_message"),
    "no name": (b"{}", "bad_message"),
    "a number": (b'{"name": 7}', "bad_message"),
    "not UTF-8": (b'{"name": "\xff"}', "bad_message"),
    "a lone surrogate": (b'{"name": "\\ud800"}', "bad_message"),
    "deep": (b'{"other": ' + b"[" * 200_000, "bad_message"),
    "huge": (b'{"name": "' + b"x" * 3_000_000 + b'"}', "bad_message"),
    "blank": (b'{"name": " \\u0000"}', "bad_name"),
    "long": (b'{"name": "' + b"x" * 25 + b'"}', "bad_name"),
}


@pytest.mark.parametrize("kind", BODIES)
def test_a_bad_body_is_refused_with_a_code_and_a_sentence(client, kind):
    body, code = BODIES[kind]
    response = client.post("/api/guest", body, "application/json")
    assert (response.status_code, response.json()["code"]) == (400, code)
    assert response.json()["message"].endswith(".")
    assert not Guest.objects.exists()


def test_a_multipart_form_is_refused_like_any_other_bad_body():
    browser = Client(enforce_csrf_checks=True)
    token = browser.get("/").cookies["csrftoken"].value
    response = browser.post("/api/guest", {"name": "Mei"}, headers={"X-CSRFToken": token})
    assert (response.status_code, response.json()["code"]) == (400, "bad_message")


def test_only_new_guests_count_against_an_addresss_join_rate(client, settings):
    settings.JOIN_RATE = 2
    cache.clear()
    assert [name(client, called).status_code for called in ("", "A", "B", "C")] == [400, *[200] * 3]
    assert name(Client(), "Second").status_code == 200
    third = name(Client(), "Third")
    assert (third.status_code, third.json()["code"]) == (429, "too_fast")
    assert name(Client(), "Elsewhere", REMOTE_ADDR="127.0.0.2").status_code == 200
    settings.JOIN_RATE = 0
    assert name(Client(), "Third").status_code == 200
