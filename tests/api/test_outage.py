"""Pages and routes while the database fails."""

import pytest
from django.db import (
    DatabaseError,
    IntegrityError,
    InterfaceError,
    InternalError,
    OperationalError,
    connection,
)

from tests.rig.party import Party

pytestmark = pytest.mark.django_db


def failing_with(error):
    def fail(execute, sql, *details):
        if "SAVEPOINT" in sql:  # The test's own transaction has to survive.
            return execute(sql, *details)
        raise error("the cause")

    return connection.execute_wrapper(fail)


@pytest.fixture
def places(client):
    party = Party(tables=1)
    client.cookies["guest"] = party.felts[0].guest(seat=1).secret
    return f"tables/{party.felts[0].row.slug}", f"nights/{party.night.slug}"


def test_every_route_that_needs_the_database_answers_unavailable(client, places):
    table, night = places
    reads = ("my-hands", "standings", "odds", "shoes/1")
    with failing_with(OperationalError):
        answers = [client.get(f"/api/{table}/{route}") for route in reads]
        answers.append(client.get(f"/api/{night}/standings"))
        for route in ("guest", f"{table}/move", f"{night}/seat"):
            answers.append(client.post(f"/api/{route}", {"name": "Bo"}, "application/json"))
    told = {(one.status_code, one.json()["code"], one["Retry-After"]) for one in answers}
    assert told == {(503, "unavailable", "5")}


def test_every_page_says_so_and_reloads_itself_until_the_database_is_back(
    client, admin_user, places
):
    table, night = places
    client.force_login(admin_user)
    for page in ("", f"{table}/", f"{table}/screen/", f"{table}/shoes/1/", f"{night}/", "admin/"):
        with failing_with(OperationalError):
            answer = client.get(f"/{page}")
        assert (answer.status_code, answer["Refresh"]) == (503, "5"), page
        assert "Back in a moment" in answer.text
        assert "the cause" not in answer.text
        assert "no-store" in answer["Cache-Control"]
        assert client.get(f"/{page}").status_code == 200


@pytest.mark.parametrize("error", [DatabaseError, InterfaceError, InternalError])
def test_a_damaged_closed_or_read_only_database_is_an_outage_too(client, caplog, error):
    with failing_with(error):
        assert client.get("/").status_code == 503
    assert "the cause" in caplog.text
    assert "Traceback" not in caplog.text


def test_a_fault_of_our_own_is_not_passed_off_as_an_outage(client):
    client.raise_request_exception = False
    with failing_with(IntegrityError):
        assert client.get("/").status_code == 500
