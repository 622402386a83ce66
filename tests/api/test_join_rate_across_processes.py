from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

from tests.rig.client import guest_cookie
from tests.rig.server import Server


def status_of_joining(server):
    try:
        guest_cookie(server, "Mei")
    except HTTPError as refusal:
        with refusal:
            return refusal.status
    return 200


def test_two_processes_let_in_no_more_new_guests_than_one_would(tmp_path):
    one, other = (Server(tmp_path, CASINO_JOIN_RATE="5") for _ in range(2))
    with one, other, ThreadPoolExecutor(6) as crowd:
        statuses = sorted(crowd.map(status_of_joining, [one, other] * 6))
    assert statuses == [200] * 5 + [429] * 7
