from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rig import fonts
from tests.rig.browser import Visitors, launch
from tests.rig.host import Host
from tests.rig.line import Line
from tests.rig.salon import Salon

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def driver():
    # Not for the whole run: Django refuses the database while Playwright's loop is running.
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(driver):
    with launch(driver) as browser:
        yield browser


@pytest.fixture
def bare_chromium(driver):
    fonts.needed()
    with launch(driver, bare=True) as browser:
        yield browser


@pytest.fixture
def visit(request, server):
    """In a test marked `dejavu`, pages have no other font."""
    bare = request.node.get_closest_marker("dejavu")
    visitors = Visitors(request.getfixturevalue("bare_chromium" if bare else "chromium"), server)
    yield visitors
    complaints = visitors.unexcused
    visitors.close()
    assert complaints == []


@pytest.fixture(scope="package")
def host(server):
    with Host(server) as host:
        yield host


@pytest.fixture
def line(server):
    with Line(server) as line:
        yield line


@pytest.fixture
def salon(host, join, visit):
    """Opens a table, given its cards and settings."""
    return partial(Salon, host, join, visit)
