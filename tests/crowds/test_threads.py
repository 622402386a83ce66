"""A real server's threads, under a crowd of pages and files."""

from concurrent.futures import ThreadPoolExecutor

import psutil

from tests.hosting.browsing import Visitor

CROWD = 60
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
