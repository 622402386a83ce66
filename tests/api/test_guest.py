import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from table.models import Guest, Tally
from table.play.house import guests
from table.play.pit import Order, people
from table.views.identity import RENAMES_A_MINUTE
from tests.rig.felt import Felt, everything_stored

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
    "huge": (b'{"name": "' + b"x" * 3_000_000 + b'"}', "bad_name"),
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
    assert [name(client, called).status_code for called in ("", "A", "B", "C")] == [400, *[200] * 3]
    assert name(Client(), "Second").status_code == 200
    third = name(Client(), "Third")
    assert (third.status_code, third.json()["code"]) == (429, "too_fast")
    assert name(Client(), "Elsewhere", REMOTE_ADDR="127.0.0.2").status_code == 200
    settings.JOIN_RATE = 0
    assert name(Client(), "Third").status_code == 200


def newcomer(address):
    return name(Client(), "Mei", REMOTE_ADDR=address)


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2001:db8:0:1::1", "2001:DB8:0:1:ffff:ffff:ffff:ffff", 429),
        ("2001:db8:0:1::1", "2001:db8::1", 200),
        ("192.0.2.1", "::ffff:192.0.2.1", 429),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 200),
        ("fe80::1%eth0", "fe80::2%eth0", 429),
        ("", "", 429),
    ],
)
def test_a_household_is_one_address_however_it_is_written(settings, first, second, status):
    settings.JOIN_RATE = 1
    assert [newcomer(first).status_code, newcomer(second).status_code] == [200, status]


def test_a_refused_newcomer_is_told_how_long_to_wait_and_costs_one_read(
    settings, django_assert_num_queries
):
    settings.JOIN_RATE = 1
    newcomer("192.0.2.1")
    Tally.objects.update(expires_at=timezone.now() + timedelta(seconds=40))
    with django_assert_num_queries(1):
        refusal = newcomer("192.0.2.1")
    assert 10 < int(refusal["Retry-After"]) <= 40
    assert "Too many new guests" in refusal.json()["message"]
    assert "192.0.2" not in str(everything_stored())


@pytest.mark.parametrize("clock_moves", [timedelta(minutes=1), -timedelta(hours=1)])
def test_the_count_starts_again_after_a_minute_or_when_the_clock_jumps_back(settings, clock_moves):
    settings.JOIN_RATE = 2
    for _ in range(2):
        assert [newcomer("192.0.2.1").status_code for _ in range(3)] == [200, 200, 429]
        Tally.objects.update(expires_at=F("expires_at") - clock_moves)


def test_a_guest_who_keeps_changing_their_name_is_stopped_and_the_table_hears_no_more(client):
    felt = Felt()
    client.cookies["guest"] = felt.guest(seat=1).secret
    for number in range(RENAMES_A_MINUTE):
        assert name(client, f"Mei {number}").status_code == 200
    version, kept = felt.round.version, Guest.objects.get().name
    refusal = name(client, "One more")
    assert (refusal.status_code, refusal.json()["code"]) == (429, "too_fast")
    assert 0 < int(refusal["Retry-After"]) <= 60
    assert (felt.round.version, Guest.objects.get().name) == (version, kept)
    # A night's door sends the name that a guest already has.
    assert name(client, kept).status_code == 200
    other = Client()
    assert [name(other, called).status_code for called in ("Bo", "Beau")] == [200, 200]


def unanswered(called, token="a" * 32, **more):
    """From a browser that has had no answer, and so has no guest's cookie."""
    browser = Client()
    browser.cookies["csrftoken"] = token
    return browser.post("/api/guest", {"name": called, **more}, "application/json")


def test_a_first_name_that_is_sent_again_makes_one_guest(settings):
    settings.JOIN_RATE, key = 1, uuid4().hex
    first, again = unanswered("Mei", key=key), unanswered("Mei", key=key)
    assert again.json() == first.json()
    assert again.cookies["guest"].value == first.cookies["guest"].value
    assert unanswered("May", key=key).json() == {"name": "May", "tag": Guest.objects.get().pk}


def test_another_key_another_browser_or_no_key_makes_another_guest():
    key = uuid4().hex
    answers = [
        unanswered("Mei", key=key),
        unanswered("Mei", key=uuid4().hex),
        unanswered("Mei", "b" * 32, key=key),
        unanswered("Mei"),
        unanswered("Mei"),
    ]
    assert len({answer.json()["tag"] for answer in answers}) == 5
    assert unanswered("Mei", key="not a UUID").json()["code"] == "bad_message"


@pytest.mark.parametrize(("hours_ago", "status"), [(0, 403), (23, 403), (25, 200)])
def test_a_name_that_the_host_gave_is_kept_for_a_day(client, hours_ago, status):
    name(client, "Rude")
    then = timezone.now() - timedelta(hours=hours_ago)
    people.rename(Order("host", clock=lambda: then), Guest.objects.get(), "Polite")
    # A night's door sends the name that a guest already has.
    assert name(client, "Polite").status_code == 200
    for wish in ("Rude", "Rude 2"):
        answer = name(client, wish)
        assert answer.status_code == status
        if status == 403:
            assert "The host has named you Polite" in answer.json()["message"]
        assert Guest.objects.get().name == (wish if status == 200 else "Polite")
    other = Client()
    assert [name(other, called).status_code for called in ("Bo", "Beau")] == [200, 200]
