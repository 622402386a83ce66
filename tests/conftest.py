import gc
import os
from unittest.mock import patch

import pytest
from django.db import connections
from hypothesis import settings

from casino.config import backends
from tests.rig import footing, needs
from tests.rig.client import Client, guest_cookie
from tests.rig.scenes import Scenes
from tests.rig.server import Server

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# The folders with long files go first, so that no core is left with one of them at the end.
SLOWEST = ("faults", "simulation", "hosting", "sockets", "packaging", "play")


def pytest_addoption(parser):
    parser.addoption(
        "--house",
        choices=("embedded", "postgres"),
        default=footing.house,
        help="Play on SQLite, or on PostgreSQL and Redis.",
    )
    parser.addoption(
        "--server",
        choices=("daphne", "uvicorn"),
        default=footing.server,
        help="What the real servers run on.",
    )
    parser.addoption(
        "--without",
        action="append",
        default=[],
        type=str.lower,
        choices=("all", *map(str.lower, needs.OPTIONAL)),
        help="Run as if this were not installed. It may be given more than once.",
    )
    parser.addoption(
        "--quick",
        action="store_true",
        help="Skip whatever is marked long, or would start a browser, a service or `casino`.",
    )


def pytest_configure(config):
    footing.house, footing.server = config.getoption("house"), config.getoption("server")
    needs.left_out.update(config.getoption("without"))
    needs.quick = config.getoption("quick")
    config.add_cleanup(footing.running.close)
    for option in ("house", "server"):
        config.addinivalue_line("markers", f"{option}(name): only in a run with this --{option}")
    config.addinivalue_line("markers", "long: a long run in this process, which --quick skips")
    config.addinivalue_line("markers", "dejavu: in a browser that has no other font")


def pytest_collection_modifyitems(config, items):
    def belongs(item):
        marks = (mark for mark in item.iter_markers() if mark.name in ("house", "server"))
        return all(config.getoption(mark.name) in mark.args for mark in marks)

    def turn(item):
        folder = item.path.parent.name
        return SLOWEST.index(folder) if folder in SLOWEST else len(SLOWEST)

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = sorted(filter(belongs, items), key=turn)


def pytest_runtest_setup(item):
    if item.get_closest_marker("long"):
        needs.time_to_start("a long test")


def pytest_collection_finish():
    # Otherwise every full collection of garbage looks through all the libraries and tests.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each process has its own data folder and PostgreSQL, so the names need no suffix."""
    if footing.on_postgres():
        with patch.dict(os.environ, DATABASE_URL=footing.new_database()):
            database = backends.database(None)
        connections.close_all()
        del connections["default"]
        connections.settings.update(connections.configure_settings({"default": database}))


@pytest.fixture(scope="module")
def scene():
    """Kept for one file only, since a scene on the real clock grows old."""
    return Scenes()


@pytest.fixture
def database_url():
    """A new, empty database on the run's PostgreSQL."""
    return footing.new_database()


@pytest.fixture
def redis_url():
    with footing.own_redis() as redis:
        yield redis.url()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for the whole run. Each test opens a table of its own."""
    with Server(tmp_path_factory.mktemp("house"), CASINO_JOIN_RATE="0") as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def join(server):
    """Opens sockets: with a `name` as a new guest, with a `cookie` as an old one, else to watch."""
    clients = []

    def join(slug, name=None, *, seat=None, cookie=None, at=server, **headers):
        client = Client(at, slug, guest_cookie(at, name) if name else cookie, **headers)
        clients.append(client)
        if seat:
            client.do("sit", seat=seat)
        return client

    yield join
    for client in clients:
        client.close()
