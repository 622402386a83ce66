"""A guest without a browser, who speaks the socket protocol."""

import itertools
import json
import re
import secrets
import time
import urllib.request
from contextlib import ExitStack

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.rig.server import http

PATIENCE = 20


def guest_cookie(server, name):
    """Name a new guest as a browser would, and return their Cookie header."""
    # A token need only match its cookie, and fetching one would draw the whole lobby.
    token = secrets.token_hex(16)
    headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    body = json.dumps({"name": name}).encode()
    with http.open(urllib.request.Request(f"{server.url}/api/guest", body, headers)) as response:
        given = [cookie.partition(";")[0] for cookie in response.headers.get_all("Set-Cookie")]
    cookies = {"csrftoken": token, **dict(cookie.split("=", 1) for cookie in given)}
    return "; ".join(map("=".join, cookies.items()))


def post(server, path, cookie):
    """As the browser with this Cookie header would. Returns the JSON answer."""
    token = re.search(r"csrftoken=(\w+)", cookie)[1]
    headers = {"Cookie": cookie, "X-CSRFToken": token}
    with http.open(urllib.request.Request(server.url + path, b"", headers)) as response:
        return json.load(response)


def close_code(socket):
    """Read to the end, and return the code that the server closed with."""
    deadline = time.monotonic() + PATIENCE
    try:
        while True:
            socket.recv(max(deadline - time.monotonic(), 0))
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


class Client:
    """One socket. `heard` is every message read so far, and `next` reads on from the last found."""

    def __init__(self, server, slug, cookie=None, *, kind="tables", **headers):
        self.cookie = cookie
        self._open = ExitStack()
        connection = connect(
            f"ws://127.0.0.1:{server.port}/ws/{kind}/{slug}/",
            origin=server.url,
            additional_headers={"Cookie": cookie, **headers} if cookie else headers,
            proxy=None,
            max_queue=None,
        )
        self.socket = self._open.enter_context(connection)
        self.heard = []
        self._cursor = 0
        self._ids = map(str, itertools.count(1))
        self.snapshot = self.next("snapshot" if kind == "tables" else "night")

    def close(self):
        self._open.close()

    def send(self, type_, **fields):
        id_ = next(self._ids)
        self.socket.send(json.dumps({"type": type_, "id": id_, **fields}))
        return id_

    def ask(self, type_, **fields):
        """Send a command and return its answer, leaving its events for `next`."""
        start, id_ = len(self.heard), self.send(type_, **fields)
        return self.answer(id_, start)

    def answer(self, id_, start=0):
        return self.heard[self._find(start, {"id": id_})]

    def do(self, type_, **fields):
        """A test can outrun a socket's allowance, and then waits as a guest would."""
        deadline = time.monotonic() + PATIENCE
        answer = self.ask(type_, **fields)
        while answer.get("code") == "too_fast" and time.monotonic() < deadline:
            time.sleep(0.05)
            answer = self.ask(type_, **fields)
        assert answer["type"] == "ok", answer

    def sync(self):
        self.do("sync")
        return self.all("snapshot")[-1]

    def next(self, type_, **fields):
        self._cursor = self._find(self._cursor, {"type": type_, **fields}) + 1
        return self.heard[self._cursor - 1]

    def all(self, type_):
        return [message for message in self.heard if message["type"] == type_]

    def _find(self, start, wanted):
        deadline = time.monotonic() + PATIENCE
        for index in itertools.count(start):
            while index >= len(self.heard):
                self.heard += json.loads(self.socket.recv(max(deadline - time.monotonic(), 0)))
            if wanted.items() <= self.heard[index].items():
                return index
        raise AssertionError
