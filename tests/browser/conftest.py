from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rig.browser import Visitors, launch
from tests.rig.host import Host
from tests.rig.line import Line
from tests.rig.salon import Salon

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def chromium():
    # Not for the whole run: Django refuses the database while Playwright's loop is running.
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, server):
    visitors = Visitors(chromium, server)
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
