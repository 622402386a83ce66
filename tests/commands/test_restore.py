"""The guide's steps, on each database, with a hand whose countdown has run out since the backup."""

import shutil
import subprocess
from contextlib import closing

from tests.rig import footing, needs
from tests.rig.client import Client, guest_cookie
from tests.rig.host import Host
from tests.rig.server import Server


def restore_as_the_guide_says(house, back_up, restore):
    with house:
        slug, cookie = house.open_table(), guest_cookie(house, "Ann")
        with closing(Client(house, slug, cookie)) as ann:
            ann.do("sit", seat=1)
            play(ann, 1)
            ann.do("bet", hand=2, bets={"banker": 500})
            chips = ann.sync()["you"]["stack"]
            back_up()
            ann.do("ready", hand=2)
            ann.next("betting", hand=3)
    restored = restore()
    restored.sql("UPDATE table_round SET closes_at = '2020-01-01', wake_at = '2020-01-01'")
    assert_sound(restored)
    with restored, Host(restored) as host, closing(Client(restored, slug, cookie)) as ann:
        assert "Every table is paused" in restored.output
        found = ann.sync()
        assert (found["paused"], found["phase"], found["hand"]) == (True, "betting", 2)
        assert (found["you"]["stack"], found["seats"][0]["bets"]) == (chips, {"banker": 500})
        host.floor(slug, "void", 2)
        host.floor(slug, "new_shoe")
        host.floor(slug, "resume")
        ann.next("betting", hand=3)
        play(ann, 3)
    assert restored.sql(
        "SELECT hand.number, shoe.number FROM table_hand hand"
        " JOIN table_shoe shoe ON shoe.id = hand.shoe_id ORDER BY hand.id"
    ) == [(1, 1), (3, 2)]
    assert_sound(restored)


def play(guest, hand):
    guest.do("bet", hand=hand, bets={"player": 500})
    guest.do("ready", hand=hand)
    guest.next("betting", hand=hand + 1)


def assert_sound(house):
    audit = house.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


def test_an_embedded_house_is_restored_with_no_card_dealt_twice(tmp_path):
    house, copy = Server(tmp_path / "house", DATABASE_URL=""), tmp_path / "friday.db"

    def restore():
        restored = Server(tmp_path / "new", "--paused", DATABASE_URL="")
        shutil.copy(copy, restored.data / "casino.sqlite3")
        return restored

    restore_as_the_guide_says(house, lambda: house.run("backup", copy).check_returncode(), restore)


def test_a_house_on_postgresql_is_restored_with_no_card_dealt_twice(tmp_path, database_url):
    pg_dump, pg_restore = (needs.program("PostgreSQL", name) for name in ("pg_dump", "pg_restore"))
    house, copy = Server(tmp_path / "house", DATABASE_URL=database_url), tmp_path / "friday.dump"

    def back_up():
        subprocess.run([pg_dump, "--format=custom", "--file", copy, database_url], check=True)

    def restore():
        empty = footing.new_database()
        flags = ["--no-owner", "--single-transaction", "--dbname", empty]
        subprocess.run([pg_restore, *flags, copy], check=True)
        return Server(tmp_path / "new", "--paused", DATABASE_URL=empty)

    restore_as_the_guide_says(house, back_up, restore)
