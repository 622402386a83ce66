import asyncio
import gc
import logging
import secrets
from io import StringIO

import pytest
from django.conf import settings
from django.utils.module_loading import import_string

from casino.monitoring.logs import NoRepeats
from tests.hosting.browsing import Visitor
from tests.rig.server import Server, eventually

logger = logging.getLogger(__name__)
# Named here, since a traceback quotes the line that raised.
CARD, SEED, ORDER = "9H", secrets.token_hex(32), ["AS", "7H", "TD"]


@pytest.fixture
def log():
    """What the product's own handler would write."""
    formatter = dict(
        settings.LOGGING["formatters"][settings.LOGGING["handlers"]["stderr"]["formatter"]]
    )
    handler = logging.StreamHandler(StringIO())
    handler.setFormatter(import_string(formatter.pop("()"))(**formatter))
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


def test_an_error_is_logged_by_kind_and_place_without_what_it_was_handling(log):
    try:
        try:
            {}[CARD]
        except KeyError as error:
            raise ExceptionGroup(CARD, [ValueError(CARD)]) from error
    except ExceptionGroup as error:
        logger.exception("Table %d failed: %r, %s", 3, error, error.exceptions[0])
    assert CARD not in log()
    assert "Table 3 failed: ExceptionGroup, ValueError" in log()
    assert all(said in log() for said in ("{}[CARD]", "\nKeyError\n", "\nValueError\n"))


def test_a_task_that_nobody_awaited_gives_nothing_away(log):
    async def deal():
        raise KeyError(CARD)

    async def forget():
        await asyncio.wait([asyncio.create_task(deal())])

    asyncio.run(forget())
    gc.collect()
    assert "never retrieved" in log()
    assert CARD not in log()


def test_the_cause_of_an_outage_is_kept_without_its_password(log, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://host:p%40ss.w0rd@db/casino")
    monkeypatch.setenv("REDIS_URL", "redis://cache?password=hunter2")
    logger.warning("Down: %r", OSError("refused p@ss.w0rd at redis://cache?password=hunter2"))
    logger.warning("Using postgres://host:p%40ss.w0rd@db/casino.")
    assert "Down: OSError: refused [hidden] at redis://cache?password=[hidden]" in log()
    assert "postgres://host:[hidden]@db/casino" in log()


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("Cookie: csrftoken=abc; guest=Zm9v-YmFy", "Zm9v"),
        ("Cookie: guest_3fa9c2d1=Zm9v-YmFy", "Zm9v"),
        ("[(b'cookie', b'sessionid=k3y')]", "k3y"),
        ("<Protocol path=b'/tables/main/move/7:1vX:s1gn/'>", "s1gn"),
        (f"seed {SEED}", SEED[:8]),
        (f"order {ORDER}", "7H"),
        (f"order {' '.join(ORDER)}", "TD"),
    ],
    ids=["guest", "own", "session", "link", "seed", "list of cards", "run of cards"],
)
def test_a_secret_that_a_library_quotes_is_hidden(log, line, secret):
    logger.warning("%s", line)
    assert "[hidden]" in log()
    assert secret not in log()


def test_a_complaint_is_repeated_once_a_minute():
    quiet = NoRepeats()
    said = [("down", 100), ("down", 101), ("gave up", 102), ("down", 161)]
    records = [logging.makeLogRecord({"msg": text, "created": at}) for text, at in said]
    assert list(map(quiet.filter, records)) == [True, False, True, True]


def test_a_failing_house_logs_the_cause_and_no_secret(tmp_path, database_url, join):
    url = database_url.replace("host@", "host:hunter2@")
    with Server(tmp_path, DATABASE_URL=url) as server:
        slug, mei = server.open_table(), Visitor(server.port)
        mei.give_name("Mei")
        link = mei.post(f"/api/tables/{slug}/move", "").json["link"]
        guest = join(slug, cookie=mei.cookie, seat=3, at=server)
        # PostgreSQL's refusal quotes the whole row: a guest's key, or a shoe's seed and order.
        for table in ("guest", "shoe"):
            server.sql(f"ALTER TABLE table_{table} ADD CONSTRAINT spoilt CHECK (false) NOT VALID")
        assert mei.post(link.removeprefix(server.url), "").status == 500
        server.sql("ALTER TABLE table_guest DROP CONSTRAINT spoilt")
        guest.ask("ready", hand=1)
        eventually(lambda: 'relation "table_shoe" violates check constraint' in server.output)

        log = server.output
        assert f"Internal Server Error: /tables/{slug}/move/[hidden]/" in log
        hidden = ["Failing row", "hunter2", link.rstrip("/")[-20:], mei.cookies["guest"].value]
        hidden += [seed for (seed,) in server.sql("SELECT secret_seed FROM table_shoe")]
        assert [secret for secret in hidden if secret in log] == []
