import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rig.browser import Visitors, launch

expect.set_options(timeout=20_000)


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
    complaints = list(visitors.complaints)
    visitors.close()
    assert complaints == []
