import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from table.management.commands import backup
from tests.rig.client import Client, guest_cookie
from tests.rig.server import Server, eventually, free_port


def hands_in(database):
    with closing(sqlite3.connect(database)) as reader:
        return reader.execute("SELECT COUNT(*) FROM table_hand").fetchone()[0]


def play(guest):
    hand = guest.sync()["hand"]
    guest.do("bet", hand=hand, bets={"banker": 500})
    guest.do("ready", hand=hand)
    guest.next("betting", hand=hand + 1)


def test_a_backup_taken_in_play_is_restored_after_a_crash_and_play_goes_on(tmp_path):
    house, copy, enough = Server(tmp_path / "house"), tmp_path / "friday.db", Event()
    live = house.data / "casino.sqlite3"
    with house:
        slug, cookie = house.open_table(stack=1_000_000), guest_cookie(house, "Ann")
        with closing(Client(house, slug, cookie)) as ann, ThreadPoolExecutor() as pool:
            ann.do("sit", seat=1)

            def keep_playing():
                while not enough.is_set():
                    play(ann)

            playing = pool.submit(keep_playing)
            try:
                before = eventually(lambda: hands_in(live))
                done = house.run("backup", copy)
                assert done.returncode == 0, done.stderr
                saved = hands_in(copy)
                eventually(lambda: hands_in(live) > saved + 1)
            finally:
                enough.set()
            playing.result()
    assert "seeds" in done.stdout
    assert saved > before
    assert {path.name for path in tmp_path.iterdir()} == {"house", "friday.db"}

    # The killed server has left its log, which SQLite would lay over any file of that name.
    aside = tmp_path / "aside"
    aside.mkdir()
    for name in ("casino.sqlite3", "casino.sqlite3-wal", "casino.sqlite3-shm"):
        (house.data / name).rename(aside / name)
    shutil.copy(copy, live)
    audit = house.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr
    assert hands_in(live) == saved
    with house, closing(Client(house, slug, cookie)) as ann:
        play(ann)
    assert hands_in(live) > saved

    shutil.copy(copy, aside / "casino.sqlite3")
    with closing(sqlite3.connect(aside / "casino.sqlite3")) as careless:
        careless.execute("PRAGMA wal_checkpoint")
    assert (aside / "casino.sqlite3").read_bytes()[100:] != copy.read_bytes()[100:]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        ("taken", "already exists, and a backup never overwrites"),
        ("folder", "is a folder. Name a new file"),
        ("nowhere/copy", "There is no folder"),
        ("stale", "stale-wal would be read as part of the backup"),
        ("{live}", "is part of the live database"),
        ("{live}-journal", "is part of the live database"),
        ("x" * 300, "No backup was written"),
    ],
)
def test_a_file_that_is_not_free_is_refused_and_nothing_changes(tmp_path, name, refusal):
    (tmp_path / "folder").mkdir()
    for file in ("taken", "stale-wal"):
        (tmp_path / file).write_text("mine")
    with pytest.raises(CommandError, match=refusal):
        call_command("backup", tmp_path / name.format(live=connection.settings_dict["NAME"]))
    assert {path.name for path in tmp_path.rglob("*")} == {"folder", "taken", "stale-wal"}
    assert (tmp_path / "taken").read_text() == "mine"


@pytest.mark.django_db
def test_a_name_taken_during_the_copy_is_not_overwritten(tmp_path, monkeypatch):
    def slow_copy(live, draft, copy=backup._copy):
        copy(live, draft)
        (tmp_path / "copy").write_text("mine")

    monkeypatch.setattr(backup, "_copy", slow_copy)
    with pytest.raises(CommandError, match="No backup was written"):
        call_command("backup", tmp_path / "copy")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.django_db(transaction=True)
def test_a_damaged_database_leaves_no_backup(tmp_path, monkeypatch):
    damaged = tmp_path / "damaged"
    call_command("backup", damaged)
    with damaged.open("r+b") as file:
        file.seek(damaged.stat().st_size // 2)
        file.write(b"\xff" * 16_384)
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", damaged)
        with pytest.raises(CommandError, match="No backup was written"):
            call_command("backup", tmp_path / "copy")
    assert list(tmp_path.iterdir()) == [damaged]


def test_with_no_embedded_database_it_says_what_to_do_instead(tmp_path):
    assert "There is no database at" in Server(tmp_path).run("backup", "copy").stderr
    elsewhere = f"postgres://host@127.0.0.1:{free_port()}/x"
    refused = Server(tmp_path, DATABASE_URL=elsewhere).run("backup", "copy")
    assert refused.returncode == 1
    assert "pg_dump" in refused.stderr
    assert not Path(tmp_path, "copy").exists()
