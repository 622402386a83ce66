"""Many browsers in the same instant."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.error import HTTPError

from tests.rig.client import post
from tests.rig.server import eventually


def at_once(act, arguments):
    together = Barrier(len(arguments))

    def when_all_are_ready(argument):
        together.wait()
        return act(*argument)

    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(when_all_are_ready, arguments))


def arrive(*tab):
    """On a slow machine the last in the queue are asked to try again, and do."""

    def answer():
        try:
            return post(*tab)
        except HTTPError as refusal:
            if refusal.code != 503:
                raise

    return eventually(answer, 60)
