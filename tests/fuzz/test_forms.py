"""An overlong field of a form or an address is refused with the cause, and with little work."""

import json
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import User
from django.test import Client

from table.models import Guest
from tests.admin.desk import at, filled
from tests.fuzz import damage
from tests.rig.effort import MIXED_MARKS, counting
from tests.rig.felt import Felt

pytestmark = pytest.mark.django_db

FORM = "application/x-www-form-urlencoded"
SEARCHES = {
    "/join": "code",
    "/": "code",
    "/api/drill": "weak",
    "/admin/": "q",
    "/admin/table/guest/": "q",
    "/admin/table/table/": "q",
    "/admin/table/action/": "q",
    "/admin/auth/user/": "q",
    "/admin/table/entry/": "guest",
}


@pytest.fixture
def host(client):
    client.force_login(User.objects.create(username="host", is_staff=True, is_superuser=True))
    return client


@pytest.fixture(autouse=True)
def _quiet_log(caplog):
    yield
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


@pytest.mark.parametrize("path", ["/admin/login/", "/language"])
@pytest.mark.parametrize("multipart", [False, True])
def test_a_huge_form_is_told_the_limit(path, multipart):
    browser, fields = Client(enforce_csrf_checks=True), {"username": "x" * 3_000_000}
    browser.get("/")
    answer = (
        browser.post(path, fields) if multipart else browser.post(path, urlencode(fields), FORM)
    )
    assert answer.status_code == 413
    assert answer.text == "A form may have at most 256 KiB. Go back and shorten it.\n"


@pytest.mark.parametrize("content_type", ["application/json", FORM])
def test_a_huge_name_is_told_that_it_is_too_long(content_type):
    browser = Client(enforce_csrf_checks=True)
    token = {"X-CSRFToken": browser.get("/").cookies["csrftoken"].value}
    body = json.dumps({"name": "a" + MIXED_MARKS * 750_000}, ensure_ascii=False)
    with counting() as effort:
        answer = browser.post("/api/guest", body, content_type, headers=token)
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_name")
    assert answer.json()["message"] == "A name can have at most 24 characters."
    assert effort.steps == 0


def test_a_banned_guests_name_is_not_even_read(client):
    client.post("/api/guest", {"name": "Mei"}, "application/json")
    Guest.objects.update(banned=True)
    with counting() as effort:
        answer = client.post("/api/guest", {"name": "a" + MIXED_MARKS * 2000}, "application/json")
    assert (answer.json()["code"], effort.steps) == ("banned", 0)


def test_an_overlong_field_is_named_and_not_repeated(client):
    answer = client.post("/admin/login/", {"username": "mei", "password": "x" * 20_000})
    assert answer.status_code == 400
    assert answer.text.startswith("The field “password” has over 16,384 characters.")
    assert len(client.get("/api/drill", {"x" * 20_000: ""}).json()["message"]) < 200


def test_a_form_of_too_many_fields_is_told_so(client):
    answer = client.post("/language", "a=1&" * 2000, FORM)
    assert answer.status_code == 400
    assert "too many fields" in answer.text


@pytest.mark.parametrize("path", SEARCHES)
def test_a_long_search_takes_little_work(host, path):
    assert host.get(path).status_code < 400
    for typed in (damage.MARKS[1], "x " * 200, "x " * 4000, "9" * 400):
        with damage.no_hang():
            assert host.get(path, {SEARCHES[path]: typed}).status_code in (200, 302, 400)


def test_a_run_of_accents_in_a_form_takes_little_work(host):
    mei = Felt().guest("Mei", 1)
    forms = [(at("announce"), "text"), (at("start_night"), "title")]
    forms += [(at("rename", mei.tag), field) for field in ("name", "reason")]
    for address, field in forms:
        assert field in host.get(address).context["form"].fields
        for marks in damage.MARKS:
            fields = filled(host, address, **{field: marks})
            with damage.no_hang():
                assert host.post(address, fields).status_code in (200, 302, 400)
