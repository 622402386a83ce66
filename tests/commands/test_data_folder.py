"""The commands as a host runs them: real processes, on a real data folder."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from table.management import database
from tests.rig.server import Server


@pytest.fixture
def casino(tmp_path):
    """A data folder with nothing in it, and no server running."""
    return Server(tmp_path)


def refusal(done):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def test_commands_that_start_together_on_a_new_folder_open_each_slug_once(casino):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda slug: casino.run("open_table", slug), ["a", "b", "a"]))
    assert sorted(run.stdout[-10:] for run in runs) == ["", "tables/a/\n", "tables/b/\n"]
    assert "slug is taken" in refusal(next(run for run in runs if run.returncode))
    audit = casino.run("audit")
    assert (audit.returncode, audit.stdout[:34]) == (0, "The books agree: 2 tables, 2 shoes")

    with closing(sqlite3.connect(casino.data / "casino.sqlite3")) as db, db:
        db.execute("UPDATE table_round SET hand = 2")
    audit = casino.run("audit")
    assert (audit.returncode, audit.stdout.count("the record ends at 0")) == (1, 2)


def test_an_audit_with_nothing_to_check_says_so_and_fails(casino):
    assert "There is no database at" in refusal(casino.run("audit"))
    assert not (casino.data / "casino.sqlite3").exists()
    (casino.data / "casino.sqlite3").touch()
    assert "is empty or from an older version" in refusal(casino.run("audit"))
    casino.run("migrate")
    assert "has no tables, so nothing was checked" in refusal(casino.run("audit"))


@pytest.mark.parametrize("command", [["audit"], ["open_table", "a"]], ids=lambda words: words[0])
def test_a_file_that_is_no_database_gets_one_line(casino, command):
    (casino.data / "casino.sqlite3").write_text("a shopping list\n" * 100)
    assert "cannot be used: file is not a database" in refusal(casino.run(*command))


@pytest.mark.django_db
def test_a_database_that_is_up_to_date_is_only_glanced_at(django_assert_max_num_queries):
    with django_assert_max_num_queries(2):
        database.prepare()


def test_a_running_server_deals_at_the_demo_and_passes_an_audit_in_mid_hand(tmp_path, join):
    with Server(tmp_path) as server:
        assert server.run("demo").stdout.endswith("/tables/demo/\n")
        guest = join("demo", "Ann", seat=1, at=server)
        assert len(guest.snapshot["roads"]["bead"]) > 60
        guest.do("bet", hand=guest.snapshot["hand"], bets={"banker": 500})
        guest.do("ready", hand=guest.snapshot["hand"])
        guest.next("closed")
        audit = server.run("audit")
        assert audit.returncode == 0, audit.stdout + audit.stderr
