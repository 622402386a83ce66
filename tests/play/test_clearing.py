"""Old chat and guests who never sat are cleared away, and nothing else is."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from io import StringIO
from uuid import uuid4

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection

from table.live.wire import handshake
from table.models import ChatLine, Claim, Commit, Guest, Lease, Presence, Tally
from table.play import commands
from table.play.house import clearing, guests
from table.play.pit import people
from table.rules.seats import SEATS
from tests.books import night
from tests.rig.felt import START, Felt, Visitor, everything_stored

WEEK, DAY = timedelta(days=7), timedelta(days=1)
LATER = START + 100 * DAY


def clear_all(now):
    """How many batches it took."""
    return next(batches for batches in range(1, 20) if not clearing.clear(now))


def names():
    return sorted(Guest.objects.values_list("name", flat=True))


def passers_by(count):
    Guest.objects.bulk_create(Guest(name="Passer-by", key=uuid4().hex) for _ in range(count))


def books():
    models = set(apps.get_app_config("table").get_models()) - {ChatLine, Commit, Guest}
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def test_clearing_leaves_every_row_of_the_books_as_it_was_and_the_audit_passes():
    party = night.Party()
    table, eve = night.play_at_a_table_with_boxes(party)
    night.play_a_night(party)
    party.do(table, eve, commands.Chat("An old line"))
    party.do(table, eve, commands.Company(on=True))
    before, players = books(), names()
    passers_by(3)
    clear_all(LATER)
    assert (books(), names()) == (before, players)
    assert "An old line" not in str(everything_stored())
    call_command("audit", stdout=(said := StringIO()))
    assert "The books agree" in said.getvalue()


def test_chat_is_kept_for_a_week_and_then_no_copy_is_left():
    felt = Felt()
    mei = felt.guest()
    mei.do("chat", text="Old")
    felt.now += DAY
    mei.do("chat", text="Newer")
    clear_all(START + WEEK)
    assert [line["text"] for line in felt.snapshot["chat"]] == ["Old", "Newer"]
    clear_all(START + WEEK + timedelta(seconds=1))
    assert [line["text"] for line in felt.snapshot["chat"]] == ["Newer"]
    assert "Old" not in str(everything_stored())
    assert Commit.objects.filter(messages__contains="Newer").exists()


def test_a_guest_who_never_sat_is_kept_for_a_week_after_each_visit():
    guest, secret = guests.welcome("Mei")
    visit = guest.seen_at
    for gap in (WEEK, timedelta(hours=23), WEEK, WEEK):
        visit += gap
        clear_all(visit)
        assert guests.find(secret, lambda now=visit: now) == guest
    clear_all(visit + WEEK + DAY + timedelta(seconds=1))
    assert guests.find(secret) is None


def test_a_socket_counts_as_a_visit_once_it_arrives_and_its_handshake_writes_nothing():
    felt = Felt()
    guest, secret = guests.welcome("Mei")
    Guest.objects.update(seen_at=START - 520 * WEEK)
    before = everything_stored()
    assert handshake.look_up(felt.row.slug, [secret]) == (felt.pk, guest.pk)
    assert everything_stored() == before
    Visitor(felt, guest, secret).come()
    assert Guest.objects.get().seen_at == START


def test_a_browser_whose_guest_was_cleared_gives_a_name_and_gets_a_new_number(client):
    felt = Felt()
    guest, client.cookies["guest"] = guests.welcome("Mei")
    clear_all(LATER)
    assert client.get(felt.row.get_absolute_url()).status_code == 200
    assert client.post(f"/api/tables/{felt.row.slug}/move").json()["code"] == "no_guest"
    assert client.post("/api/guest", {"name": "Mei"}, "application/json").json()["tag"] > guest.pk


def test_nobody_is_cleared_who_is_here_waiting_asking_or_known_to_the_host():
    felt = Felt()
    felt.seat(1, 2, 3, 5, 6, 7, 8, 9, 10, 11)
    felt.guest("Watching")
    reasons = ("Queued", "Asking", "Standing in", "Talked", "Banned", "Muted", "Pardoned", "None")
    they = {reason: felt.guest(reason) for reason in reasons}
    they["Queued"].do("queue", on=True)
    they["Asking"].do("claim", seat=1)
    they["Standing in"].do("claim", seat=2)
    felt.host(people.return_seat, Claim.objects.get(asker=they["Standing in"].guest))
    they["Talked"].do("chat", text="Hello")
    felt.host(people.ban, they["Banned"].guest)
    felt.host(people.mute, they["Muted"].guest, muted=True)
    felt.host(people.ban, they["Pardoned"].guest)
    felt.host(people.unban, they["Pardoned"].guest)
    for visitor in they.values():
        visitor.drop()
    before = set(names())
    Guest.objects.update(seen_at=START - 2 * WEEK)
    clear_all(START)
    assert before - set(names()) == {"None"}
    assert [entry["name"] for entry in felt.snapshot["queue"]] == ["Queued"]
    Presence.objects.all().delete()
    clear_all(LATER)
    assert before - set(names()) == {"None", "Watching", "Talked"}


def test_a_batch_is_bounded_and_those_who_stay_are_not_read_again(django_assert_max_num_queries):
    felt = Felt()
    felt.seat(1, 2)
    Guest.objects.update(seen_at=START - 520 * WEEK)
    passers_by(2 * clearing.BATCH + 10)
    with django_assert_max_num_queries(45):
        assert clearing.clear(LATER)
    assert Guest.objects.count() == clearing.BATCH + 14
    assert clear_all(LATER) == 2
    assert list(Guest.objects.values_list("seen_at", flat=True)) == [None, None]


def test_sessions_tallies_failed_log_ins_and_leases_go_once_they_have_expired():
    for key, at in (("old", LATER - 2 * DAY), ("live", LATER + timedelta(seconds=1))):
        Session.objects.create(session_key=key, expire_date=at)
        Tally.objects.create(key=key, expires_at=at)
        Lease.objects.create(pk=uuid4(), expires_at=at)
        AccessAttempt.objects.create(username=key, failures_since_start=1)
        AccessAttempt.objects.filter(username=key).update(attempt_time=at)
    clear_all(LATER)
    assert Session.objects.get().pk == Tally.objects.get().pk == "live"
    assert AccessAttempt.objects.get().username == "live"
    assert Lease.objects.get().expires_at > LATER


def test_a_guest_who_is_cleared_just_as_their_cookie_is_read_is_not_found():
    _, secret = guests.welcome("Mei")

    def clock():
        clearing.clear(LATER)
        return LATER

    assert guests.find(secret, clock) is None


@pytest.mark.django_db(transaction=True)
def test_two_processes_clear_at_once_while_guests_come_back_and_sit():
    felt = Felt()
    secrets = [guests.welcome(f"Guest {number}")[1] for number in range(10)]
    passers_by(3 * clearing.BATCH)
    together = threading.Barrier(3)

    def on_its_own_connection(work):
        with closing(connection):
            together.wait()
            return work()

    def come_back():
        found = filter(None, (guests.find(secret, felt.clock) for secret in reversed(secrets)))
        return [
            Visitor(felt, guest, None).come(SEATS[n]).guest.name for n, guest in enumerate(found)
        ]

    with ThreadPoolExecutor(3) as pool:
        jobs = (come_back, lambda: clear_all(START), lambda: clear_all(START))
        seated, *_ = pool.map(on_its_own_connection, jobs)
    assert names() == sorted(seated)
    assert len(felt.seats) == len(seated)
