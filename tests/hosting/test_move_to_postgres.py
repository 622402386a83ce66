import json
import shutil

from tests.hosting.browsing import Visitor, password_of
from tests.hosting.hand import CARDS
from tests.hosting.refusal import the_one_line
from tests.rig.pictures import picture
from tests.rig.server import Server, eventually

A_NIGHT = """
from datetime import UTC, datetime
from django.contrib.auth.models import Group, Permission
from table.play.house import guests
from tests.books.night import Party, play_a_night
play_a_night(Party(now=datetime(2020, 1, 1, 20, 0, 0, 123456, tzinfo=UTC)))
Group.objects.create(name="pit\\t\\\\N 百家樂").permissions.set(Permission.objects.all()[:3])
gone = guests.welcome("Gone")[0]
print(gone.pk)
gone.delete()
"""


def everything(house):
    done = house.run("dumpdata", "--exclude", "table.HouseKey")
    assert done.returncode == 0, done.stderr
    return sorted(json.loads(done.stdout), key=lambda row: (row["model"], str(row["pk"])))


def refusal(house):
    return the_one_line(house.run("move_to_postgres"))


def test_a_house_moves_whole_in_the_middle_of_a_hand(tmp_path, database_url, join):
    old = Server(tmp_path / "old", DATABASE_URL="", CASINO_TIME_ZONE="Asia/Macau")
    mover = Server(tmp_path / "old", DATABASE_URL=database_url, CASINO_TIME_ZONE="Asia/Macau")
    with old:
        host = Visitor(old.port)
        assert host.log_in(password_of(old))
        host.upload(form := host.start_night(), picture())
        logo = host.logo(form)
        slug = old.open_table(cards=f"{CARDS} {CARDS}", pace=0.2)
        mei = join(slug, "Mei 百", seat=3, at=old)
        assert "is in use. Stop the server" in refusal(mover)
        mei.do("bet", hand=1, bets={"banker": 10_000})
        mei.do("ready", hand=1)
        mei.next("closed")
    night = old.run("shell", "-v0", "-c", A_NIGHT)
    assert night.returncode == 0, night.stderr
    before = everything(old)

    moved = mover.run("move_to_postgres")
    assert (moved.returncode, moved.stderr) == (0, "")
    assert "The books agree" in moved.stdout
    assert everything(mover) == before
    assert [file.name for file in old.data.glob("*.sqlite3*")] == ["moved-to-postgres.sqlite3"]
    assert "has moved to PostgreSQL. Set DATABASE_URL" in old.run("serve", "--port", 0).stderr

    its_hands = (
        f"SELECT 1 FROM table_hand h, table_table t WHERE t.id = table_id AND slug = '{slug}'"
    )
    assert not mover.sql(its_hands)
    with Server(tmp_path / "another machine", DATABASE_URL=database_url) as new:
        eventually(lambda: new.sql(its_hands))
        back = join(slug, cookie=mei.cookie, at=new).snapshot
        assert (back["you"]["seat"], back["seats"][0]["stack"]) == (3, 109_500)
        host.port = new.port
        assert host.logo(form) == logo
        assert Visitor(new.port).give_name("Jun").json["tag"] > int(night.stdout)
        assert "Admin password" not in new.output
        assert new.run("audit").returncode == 0

    # A second house is not poured on top of it.
    (second := tmp_path / "second").mkdir()
    shutil.copy(old.data / "moved-to-postgres.sqlite3", second / "casino.sqlite3")
    assert "is not empty" in refusal(Server(second, DATABASE_URL=database_url))


def test_a_move_that_fails_leaves_both_databases_as_they_were(tmp_path, database_url):
    old, mover = Server(tmp_path, DATABASE_URL=""), Server(tmp_path, DATABASE_URL=database_url)
    assert "Set DATABASE_URL" in refusal(old)
    assert "There is no database at" in refusal(mover)
    old.open_table()
    old.sql("INSERT INTO django_migrations VALUES (999, 'table', '9999_later', '2030-01-01')")
    assert "from a later version" in refusal(mover)
    old.sql("DELETE FROM django_migrations WHERE id = 999")

    old.sql("UPDATE table_round SET shoe_id = shoe_id + 1")
    said = refusal(mover)
    assert "violates foreign key constraint" in said
    assert "DETAIL" not in said
    assert mover.sql("SELECT count(*) FROM table_table") == [(0,)]
    old.sql("UPDATE table_round SET shoe_id = shoe_id - 1")
    assert mover.run("move_to_postgres").returncode == 0
