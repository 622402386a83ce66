"""One browser, and two houses on one machine. `hosting/test_two_houses.py` has real ones."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from table.play.house import guests
from tests.rig.felt import Felt

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser(settings):
    settings.HOUSE_MARK = "aaaaaaaa"
    browser = Client(enforce_csrf_checks=True)
    browser.get("/")
    return browser


def name(browser, called):
    token = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    return browser.post("/api/guest", {"name": called}, "application/json", headers=token)


def test_both_names_of_a_cookie_are_equally_private(browser):
    given = name(browser, "Mei").cookies
    assert given["guest"].value == given["guest_aaaaaaaa"].value
    assert dict(given["guest"]) == dict(given["guest_aaaaaaaa"])


@pytest.mark.parametrize("cookie", ["guest", "guest_aaaaaaaa", "guest_0123abcd"])
def test_a_guest_is_known_by_a_released_cookie_and_after_the_house_is_moved(browser, cookie):
    mei, secret = guests.welcome("Mei")
    browser.cookies.load({"guest": "elsewhere", "guest_bbbbbbbb": "elsewhere", cookie: secret})
    assert name(browser, "May").json()["tag"] == mei.pk
    assert browser.cookies["guest_aaaaaaaa"].value == secret


def test_the_houses_own_cookie_comes_first(browser):
    browser.cookies["guest"] = guests.welcome("Earlier")[1]
    mei, browser.cookies["guest_aaaaaaaa"] = guests.welcome("Mei")
    assert name(browser, "Mei").json()["tag"] == mei.pk


def test_another_houses_released_cookie_is_left_alone(browser):
    browser.cookies["guest"] = "elsewhere"
    assert name(browser, "Mei").json()["tag"] == name(browser, "May").json()["tag"]
    assert browser.cookies["guest"].value == "elsewhere"


def test_the_plain_cookie_is_taken_once_the_other_house_has_its_own(browser):
    browser.cookies.load({"guest": "elsewhere", "guest_bbbbbbbb": "elsewhere"})
    assert guests.find(name(browser, "Mei").cookies["guest"].value).name == "Mei"


def test_a_move_replaces_this_houses_released_cookie(browser):
    mei = Felt().guest("Mei")
    link = f"/tables/{mei.felt.row.slug}/move/{guests.move_token(mei.guest)}/"
    browser.cookies["guest"] = guests.welcome("Earlier")[1]
    moved = browser.post(link, {"csrfmiddlewaretoken": browser.cookies["csrftoken"].value})
    assert guests.find(moved.cookies["guest"].value) == mei.guest


def test_an_open_page_still_posts_after_another_house_changes_the_csrf_token(browser):
    form = {"language": "en", "csrfmiddlewaretoken": browser.cookies["csrftoken"].value}
    browser.cookies["csrftoken"] = "b" * 32
    assert browser.post("/language", form).status_code == 302
    assert name(browser, "Mei").status_code == 200
    assert browser.post("/language", form | {"csrfmiddlewaretoken": "c" * 32}).status_code == 403


def test_admin_neither_reads_nor_clears_what_another_house_left(browser):
    theirs = {"sessionid": "b" * 32, "messages": "theirs", "known_browser": "theirs"}
    browser.cookies.load(theirs)
    User.objects.create_superuser("admin", password="secret")
    assert browser.get("/admin/", follow=True).status_code == 200

    def post(path, **form):
        browser.post(path, {**form, "csrfmiddlewaretoken": browser.cookies["csrftoken"].value})
        return browser.get("/admin/").status_code

    assert post("/admin/login/", username="admin", password="secret") == 200
    assert post("/admin/logout/") == 302
    assert {name: browser.cookies[name].value for name in theirs} == theirs
