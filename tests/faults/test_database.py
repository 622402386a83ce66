import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest

from tests.faults import breakages
from tests.faults.guests import new_slip, play_a_hand, playing, see_results
from tests.faults.house import House, frozen, health
from tests.rig import footing
from tests.rig.server import eventually

# The threads that speak to the database are the same on either server.
pytestmark = pytest.mark.server("daphne")

# SQLite has no process of its own, and no lock smaller than the whole.
postgres_only = pytest.mark.house("postgres")


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with ExitStack() as stack:
        own = {}
        if footing.on_postgres():
            postgres = stack.enter_context(footing.own_postgres())
            redis = stack.enter_context(footing.own_redis())
            own = {"postgres": postgres, "DATABASE_URL": postgres.url(), "REDIS_URL": redis.url()}
        yield stack.enter_context(closing(House(tmp_path_factory.mktemp("faults"), **own)))


def bet_until_refused(guest):
    for _ in range(200):
        if (code := guest.bet(1)) != "ok":
            return code
        time.sleep(0.04)
    return "ok"


@pytest.mark.parametrize(
    "breakage",
    [
        breakages.locked,
        pytest.param(breakages.crashed, marks=postgres_only),
        pytest.param(breakages.frozen, marks=postgres_only),
        breakages.full,
    ],
)
def test_a_failed_database_acknowledges_nothing_and_play_resumes_by_itself(house, east, breakage):
    slug = house.table()
    mei, ana = house.seat(east, slug, 1), house.seat(east, slug, 2)
    watcher = house.connect(east, slug)
    counting = house.seat(east, house.table(betting_seconds=1))
    assert (mei.bet(1), counting.bet(1)) == ("ok", "ok")

    with breakage(house), ThreadPoolExecutor() as pool:
        ana.close()
        if breakage is breakages.full:
            assert bet_until_refused(mei) == "unavailable"
        said_so = pool.submit(eventually, lambda: health(east) == 503)
        assert mei.bet(1) == "unavailable"
        said_so.result()

    counting.hears("betting", hand=2)
    eventually(lambda: health(east) == 200)
    # What happened meanwhile is not forgotten.
    eventually(lambda: mei.listen() or any(one["guest"]["away"] for one in mei.all("seat")))
    play_a_hand(mei)
    watcher.hears("result", hand=1)
    assert house.bring_back(east, ana).snapshot["you"]["seat"] == 2


def test_while_no_round_can_even_be_read_commands_are_refused_and_then_play_goes_on(house, east):
    mei = house.seat(east, house.table())
    house.sql("ALTER TABLE table_round RENAME TO mislaid")
    try:
        assert mei.bet(1) == "unavailable"
    finally:
        house.sql("ALTER TABLE mislaid RENAME TO table_round")
    assert mei.sync()["seats"][0]["bets"] == {}
    play_a_hand(mei)


@pytest.mark.parametrize(
    ("write", "at_commit"),
    [
        pytest.param("UPDATE OF revision ON table_round", False, id="at the flush's first row"),
        pytest.param("INSERT ON table_commit", False, id="at its last"),
        pytest.param("UPDATE OF revision ON table_round", True, id="at the commit"),
    ],
)
def test_a_table_that_fails_costs_no_other_table_a_command(house, east, write, at_commit):
    broken, *sound = (house.seat(east, slug) for slug in house.tables(3))
    assert broken.bet(1) == "ok"

    with breakages.sabotaged(house, broken.slug, write, at_commit=at_commit):
        for _ in range(10):
            # All at once, so that they share commits.
            sent = [(one, one.send("bet", hand=1, bets=new_slip())) for one in (*sound, broken)]
            codes = [one.answer(id_).get("code", "ok") for one, id_ in sent]
            assert codes == ["ok", "ok", "unavailable"]
        assert [house.stored_bets(one) for one in (*sound, broken)] == [
            *(one.slips[-1]["bets"] for one in sound),
            broken.slips[0]["bets"],
        ]
        play_a_hand(sound[0])
        assert health(east) == 200

    play_a_hand(sound[1])
    play_a_hand(broken)


@postgres_only
def test_a_table_whose_lock_is_stuck_holds_up_no_other(house, east):
    stuck, other = (house.seat(east, slug) for slug in house.tables(2))
    assert stuck.bet(1) == "ok"

    with breakages.rows_held(house, "table_table", f"slug = '{stuck.slug}'"):
        id_ = stuck.send("bet", hand=1, bets=new_slip())
        with playing(other):
            see_results(other)
        assert stuck.answer(id_)["code"] == "unavailable"
        assert health(east) == 200

    assert "unavailable" not in [refusal["code"] for refusal in other.all("error")]
    play_a_hand(other)
    play_a_hand(stuck)


@postgres_only
def test_sessions_that_freeze_while_postgresql_lives_are_replaced(house, east):
    slug = house.table()
    mei = house.seat(east, slug, 1)
    # The writer's and the reader's: the pool's other connections last ran a page, or a check.
    working = (
        "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend' AND state = 'idle'"
        " AND pid <> pg_backend_pid() ORDER BY state_change DESC LIMIT 2"
    )
    time.sleep(1)
    mei.sync()
    with ExitStack() as cold:
        for (pid,) in house.sql(working):
            cold.enter_context(frozen(psutil.Process(pid)))
        assert health(east) == 503
        eventually(lambda: health(east) == 200, 60)
        play_a_hand(mei, house.seat(east, slug, 2))


@postgres_only
def test_health_fails_while_any_table_that_a_hand_writes_is_locked(house, east):
    with house.database() as connection:
        connection.execute("BEGIN")
        connection.execute("LOCK table_entry IN SHARE MODE")
        eventually(lambda: health(east) == 503)
    eventually(lambda: health(east) == 200)
    play_a_hand(house.seat(east, house.table()))
