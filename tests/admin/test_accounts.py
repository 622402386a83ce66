import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import Group, User
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from table.models import Action, Guest, Night, Shoe
from tests.admin.desk import at, order, seat, staff, start_night, whole_database, words
from tests.books.evening import bet

PASSWORD = "nine-over-eight"


@pytest.fixture
def account(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    return User.objects.create_superuser("admin", password=PASSWORD)


def log_in(browser, password=PASSWORD, name="admin"):
    return browser.post(at("login"), {"username": name, "password": password}).status_code


def lock_out(browser=None):
    tries = [log_in(browser or Client(), "wrong") for _ in range(5)]
    assert tries == [200, 200, 200, 200, 429]


def test_five_wrong_passwords_stop_log_in_for_five_minutes_however_often_it_is_tried(account):
    lock_out()
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=4))
    refused = Client().post(at("login"), {"username": "admin", "password": PASSWORD})
    assert (refused.status_code, "Wait 5 minutes" in refused.text) == (429, True)
    assert "wrong" not in whole_database()
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=1))
    assert log_in(Client()) == 302


def test_a_stranger_at_the_same_address_cannot_lock_out_a_browser_that_has_logged_in(account):
    hosts = Client()
    log_in(hosts)
    lock_out()
    assert hosts.get(at("index")).status_code == 200
    hosts.post(at("logout"))
    assert log_in(hosts) == 302
    assert log_in(Client()) == 429
    hosts.post(at("logout"))
    lock_out(hosts)


def test_a_mark_is_good_only_for_its_own_account(account):
    User.objects.create_user("auditor", password=PASSWORD, is_staff=True)
    lock_out()
    auditors = Client()
    assert log_in(auditors, name="auditor") == 302
    auditors.post(at("logout"))
    assert log_in(auditors) == 429


def test_resetting_the_password_lifts_a_lock_out(account, monkeypatch):
    hosts = Client()
    log_in(hosts)
    hosts.post(at("logout"))
    lock_out(hosts)
    lock_out()
    account.refresh_from_db()
    account.save()
    assert log_in(Client()) == 429
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a-fresh-password")
    call_command("changepassword", "admin")
    assert log_in(hosts, "a-fresh-password") == log_in(Client(), "a-fresh-password") == 302


@pytest.mark.parametrize("name", ["", "a\0b", "n" * 5000, "贵宾"])
def test_any_name_at_the_log_in_page_is_simply_refused(account, name):
    assert log_in(Client(), name=name) == 200


def test_any_migrate_restores_the_groups(db):
    Group.objects.all().delete()
    call_command("migrate", verbosity=0)
    boss, auditor = (Group.objects.get(name=name).permissions for name in ("Pit boss", "Auditor"))
    assert {name.split("_")[0] for name in auditor.values_list("codename", flat=True)} == {"view"}
    assert set(boss.values_list("content_type__app_label", flat=True)) == {"table"}
    assert set(auditor.all()) < set(boss.all())


@pytest.mark.long
@pytest.mark.parametrize("group", ["Pit boss", "Auditor"])
def test_both_groups_read_every_page_without_a_secret_and_neither_has_accounts(host, group):
    table = start_night(host).tables.first()
    bet(table, seat(table, "<i x=1>", 1), banker=5)
    order(host, "void", table.pk, 1, reason="Test")
    secrets = [*Guest.objects.values_list("key", flat=True), "<i x="]
    secrets += Shoe.objects.filter(ending="").values_list("secret_seed", flat=True)
    browser, waiting, seen = staff(group), {at("index")}, set()
    while waiting:
        seen.add(address := waiting.pop())
        page = browser.get(address)
        assert page.status_code == 200, address
        text = "" if page.streaming else page.text
        assert [secret for secret in secrets if secret in text] == []
        assert not re.search(r"<script(?![^>]*\bsrc=)|\son[a-z]+=\"", text), address
        waiting |= set(re.findall(r'href="(/admin/[^"?#]*)', text)) - seen
    assert at("table_night_change", table.night_id) in seen
    for name in ("auth_user_changelist", "auth_user_add", "auth_group_changelist"):
        assert browser.get(at(name)).status_code == 403


def test_one_form_makes_a_pit_boss_who_can_log_in(host, account):
    group = Group.objects.get(name="Pit boss").pk
    typed = {"username": "boss", "password1": PASSWORD, "password2": PASSWORD, "groups": group}
    host.post(at("auth_user_add"), typed)
    assert log_in(browser := Client(), name="boss") == 302
    assert "Start a night" in words(browser.get(at("index")))


def test_deleting_an_account_leaves_all_that_it_did_in_the_log(host):
    start_night(staff("Pit boss"))
    logged = list(Action.objects.values())
    boss = User.objects.get(username="pit-boss")
    host.post(at("auth_user_delete", boss.pk), {"post": "yes"})
    assert not User.objects.filter(pk=boss.pk).exists()
    assert list(Action.objects.values()) == logged
    assert {action["by"] for action in logged} == {"pit-boss"}


def ways_to_step_down(account):
    flags = {"is_active": "on", "is_staff": "on", "is_superuser": "on"}
    form = {"username": "host", "date_joined_0": "2026-01-01", "date_joined_1": "12:00", **flags}
    return {
        **{
            flag: (at("auth_user_change", account.pk), {k: v for k, v in form.items() if k != flag})
            for flag in flags
        },
        "password": (
            at("auth_user_password_change", account.pk),
            {"usable_password": "false", "unset-password": "on"},
        ),
        "delete": (at("auth_user_delete", account.pk), {"post": "yes"}),
        "delete chosen": (
            at("auth_user_changelist"),
            {"action": "delete_selected", "_selected_action": account.pk, "post": "yes"},
        ),
    }


@pytest.mark.parametrize("way", ways_to_step_down(User(pk=1)))
def test_the_only_superuser_cannot_step_down_until_there_is_another(host, way):
    own = User.objects.filter(username="host")
    before, step_down = list(own.values()), ways_to_step_down(own.get())[way]
    heir = User.objects.create(username="heir", is_staff=True, is_superuser=True, is_active=False)
    assert "nobody who can log in and manage accounts" in host.post(*step_down).text
    assert list(own.values()) == before
    User.objects.filter(pk=heir.pk).update(is_active=True)
    assert host.post(*step_down).status_code == 302
    assert list(own.values()) != before


def test_all_the_superusers_cannot_be_deleted_together(host, account):
    everyone = list(User.objects.values_list("pk", flat=True))
    chosen = {"action": "delete_selected", "_selected_action": everyone, "post": "yes"}
    assert host.post(at("auth_user_changelist"), chosen).status_code == 403
    assert User.objects.count() == 2


def test_a_refusal_names_its_cause_and_leads_back_to_the_floor(host):
    refusals = [
        (staff("Auditor").get(at("start_night")), 403, "The account auditor may not do that"),
        (host.get(at("table_action_add")), 403, "No account can add to the records"),
        (host.get(at("pause", 99)), 404, "There is no such page"),
    ]
    for page, status, cause in refusals:
        assert page.status_code == status
        assert cause in page.text
        assert f'href="{at("index")}">Go to the floor' in page.text
    assert "See the open tables" in host.get("/nowhere").text


@pytest.mark.parametrize(
    ("reason", "status", "cause"),
    [("Prize", 403, "This page has expired"), ("<b>" * 9000, 400, "has over 16,384 characters")],
    ids=["expired", "overlong"],
)
def test_a_form_turned_away_at_the_door_gets_a_page_for_a_phone(db, reason, status, cause):
    def send(referer):
        headers = {"Accept": "text/html,*/*;q=0.8", "Referer": referer}
        browser = Client(enforce_csrf_checks=True, headers=headers)
        return browser.post(at("announce"), {"reason": reason})

    page = send("http://testserver/admin/?page=2")
    assert page.status_code == status
    assert cause in page.text
    assert "width=device-width" in page.text
    assert 'href="http://testserver/admin/?page=2">Try again' in page.text
    assert "elsewhere.test" not in send("http://elsewhere.test/").text


@pytest.mark.parametrize("model", [Action, Night])
def test_no_route_changes_or_deletes_the_log_or_a_night(host, model):
    start_night(host)
    before, name, row = whole_database(), f"table_{model._meta.model_name}", model.objects.first()
    for route in (at(f"{name}_add"), at(f"{name}_change", row.pk), at(f"{name}_delete", row.pk)):
        assert host.post(route, {"post": "yes", "name": "x", "reason": "x"}).status_code == 403
    chosen = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
    host.post(at(f"{name}_changelist"), chosen)
    assert whole_database() == before
