"""What each release stored and said still works with today's code."""

import json

import pytest

from tests.hosting.browsing import Visitor
from tests.protocol import schema
from tests.releases.conversation import Conversation
from tests.releases.likeness import differences
from tests.releases.record import version
from tests.releases.stored import Release
from tests.rig.client import Client
from tests.rig.server import Server, eventually

pytestmark = pytest.mark.house("embedded")


@pytest.fixture(scope="module", params=Release.all(), ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def house(release, tmp_path_factory):
    """Started on the old database, as a host would after an upgrade."""
    with release.house(tmp_path_factory.mktemp("release")) as server:
        yield server
        assert "The books agree" in succeeds(server, "audit")
        assert "Traceback" not in server.output, server.output


def succeeds(server, *command):
    done = server.run(*command)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_this_version_has_been_recorded():
    assert version() in [release.name for release in Release.all()]


def test_migrating_keeps_every_row_whole_and_the_books_agree(release, tmp_path):
    server = release.house(tmp_path)
    succeeds(server, "migrate")
    assert "The books agree" in succeeds(server, "audit")
    with server.database() as connection:
        assert release.rows_missing_from(connection) == []
        connection.execute("UPDATE table_entry SET amount = amount + 1 WHERE id = 1")
        connection.execute("DELETE FROM table_chatline WHERE id = 1")
        missed = sorted(table for table, _ in release.rows_missing_from(connection))
    assert missed == ["table_chatline", "table_entry"]


def test_an_old_cookie_gets_its_seat_and_its_bets(release, house):
    seat = release.facts["seat"]
    client = Client(house, seat["table"], release.facts["cookies"][seat["name"]])
    client.close()
    assert client.snapshot["you"]["seat"] == seat["seat"]
    [entry] = [one for one in client.snapshot["seats"] if one["seat"] == seat["seat"]]
    assert (entry["name"], entry["bets"]) == (seat["name"], seat["bets"])


def test_the_open_hand_is_finished_from_the_same_cards(release, house):
    was = release.facts["open_hand"]
    address = f"/api/tables/{was['table']}/shoes/1"
    [hand] = eventually(lambda: Visitor(house.port).get(address).json["hands"])
    assert (hand["player"], hand["banker"]) == (was["player"], was["banker"])
    assert [payout["stake"] for payout in hand["payouts"]] == was["stakes"]


def test_an_old_shoe_verifies_as_it_was_saved_and_as_it_is_served_now(release, house, tmp_path):
    saved = release.facts["shoe"]
    served = Visitor(house.port).get(f"/api/tables/{saved['table']}/shoes/{saved['shoe']}").json
    assert list(differences(saved, served)) == []
    for record in (saved, served):
        (tmp_path / "shoe.json").write_text(json.dumps(record))
        assert saved["commitment"] in succeeds(house, "verify", tmp_path / "shoe.json")


def test_the_old_password_opens_admin_and_an_old_hand_is_replayed(release, house):
    host = Visitor(house.port)
    assert host.log_in(release.facts["admin"]["password"])
    assert host.get("/admin/table/hand/1/change/").status == 200


def test_the_conversation_goes_as_it_did_and_as_the_schema_says(release, house):
    with Conversation(house, release.facts["cookies"]) as conversation:
        conversation.replay(release.steps)
    assert schema.faults(message for ear in conversation.every_ear for message in ear.heard) == []


def test_the_old_database_moves_to_postgresql_and_the_books_agree(release, tmp_path, database_url):
    succeeds(release.house(tmp_path), "migrate")
    moved = Server(tmp_path, DATABASE_URL=database_url)
    assert "The books agree" in succeeds(moved, "move_to_postgres")
    stored = release.dump.read_text("utf-8").count('INSERT INTO "table_entry" ')
    assert moved.sql("SELECT count(*) FROM table_entry") == [(stored,)]
