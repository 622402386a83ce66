"""A host's browser, for tests that go through admin's own routes."""

import html
import re
from uuid import uuid4

from django.contrib.auth.models import Group, User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from table.models import Night
from table.play import commands
from table.play.house import guests
from tests.books.evening import do


def at(name, *path):
    return reverse(f"admin:{name}", args=path)


def words(response):
    assert response.status_code == 200
    text = html.unescape(strip_tags(response.text.replace("><", "> <")))
    return " ".join(re.sub("[\u2068\u2069]", "", text).split())


def staff(group):
    account = User.objects.create(username=group.replace(" ", "-").lower(), is_staff=True)
    account.groups.add(Group.objects.get(name=group))
    client = Client()
    client.force_login(account)
    return client


def filled(host, address, **typed):
    """What a browser would send from an action's page."""
    form = host.get(address).context["form"]
    return {field.name: field.value() for field in form if field.value() is not None} | typed


def order(host, name, /, *path, **typed):
    """Open an action's page, fill it in and send it. Returns the words that the host then sees."""
    address = at(name, *path)
    return words(host.post(address, filled(host, address, **typed), follow=True))


def tap(host, name, *path):
    return words(host.post(at(name, *path), {"key": uuid4()}, follow=True))


def start_night(host, heads=20, **typed):
    order(host, "start_night", heads=heads, pace=0, betting_seconds=3600, **typed)
    return Night.objects.latest("pk")


def seat(table, name, number):
    guest = guests.welcome(name)[0]
    do(table, guest, commands.Sit(number))
    return guest


def queries(host, address):
    with CaptureQueriesContext(connection) as captured:
        assert host.get(address).status_code == 200
    return len(captured)


def whole_database():
    """Every row of every table, Django's own among them, as text."""
    with connection.cursor() as cursor:
        rows = []
        for name in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(name)}")
            rows.append((name, cursor.fetchall()))
    return str(rows)
