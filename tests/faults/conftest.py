import sys
from contextlib import closing

import pytest

from tests.faults.house import House
from tests.rig import footing

PASSED = pytest.StashKey()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    item.stash[PASSED] = True
    return result


@pytest.fixture(scope="module", autouse=True)
def _on_linux():
    if sys.platform != "linux":
        pytest.skip("The faults are made with Linux's signals and limits")


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    """On the run's footing. A module that needs another overrides it."""
    with closing(House(tmp_path_factory.mktemp("faults"))) as house:
        yield house


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """On PostgreSQL, with a Redis of its own, whatever the run's footing."""
    with footing.own_redis() as redis:
        shared = {"DATABASE_URL": footing.new_database(), "REDIS_URL": redis.url()}
        with closing(House(tmp_path_factory.mktemp("faults"), redis=redis, **shared)) as house:
            yield house


@pytest.fixture(autouse=True)
def _ends_with_an_audit(request, house):
    yield
    # A test that has failed, or has skipped part-way, leaves its hands unfinished.
    if PASSED not in request.node.stash:
        house.send_everyone_home()
        return
    try:
        house.check_the_promise()
    finally:
        house.send_everyone_home()
    audit = house.office.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


@pytest.fixture
def east(house):
    return house.serve("east")


@pytest.fixture
def west(house):
    return house.serve("west")
