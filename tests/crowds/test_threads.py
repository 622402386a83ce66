"""A real server's threads, under a crowd of pages and files."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import psutil
from django.urls import reverse
from openpyxl import load_workbook

from tests.hosting.browsing import Visitor, password_of

CROWD = 60
KINDS = ("csv", "xlsx")
PATHS = ["/", "/tables/main/", "/static/css/base.css", "/static/admin/css/base.css", "/healthz"]


def test_a_crowd_of_pages_and_files_starts_only_the_guests_two_threads(server):
    process = psutil.Process(server.process.pid)
    before = process.num_threads()

    def visit(number):
        return Visitor(server.port).get(PATHS[number % len(PATHS)]).status, process.num_threads()

    with ThreadPoolExecutor(CROWD) as crowd:
        statuses, threads = zip(*crowd.map(visit, range(2 * CROWD)), strict=True)
    assert set(statuses) == {200}
    assert max(threads) <= before + 2


def test_a_download_comes_whole_from_its_own_thread(server, join):
    join(server.open_table(), "Mei Downloaded", seat=1)
    host = Visitor(server.port, Accept_Encoding="gzip")
    assert host.log_in(password_of(server))
    text, book = (host.get(reverse("admin:export", args=["ledger", kind])) for kind in KINDS)
    assert '"Mei Downloaded"' in text.text
    assert any("Mei Downloaded" in row for row in load_workbook(BytesIO(book.body)).active.values)
