"""Requests to the pages of a Process in the test's own process."""

import asyncio
import json


class Request:
    """Await it for its answer. A `deaf` client stops reading, and a `slow` one stops sending."""

    def __init__(self, pages, path, cookie="", *, body=None, deaf=False, slow=False, **headers):
        self.status, self.headers, self.body, self._deaf = None, {}, b"", deaf
        token = "t" * 32
        cookie = cookie if "csrftoken" in cookie or body is None else f"{cookie}; csrftoken={token}"
        sent = {"host": "table", "cookie": cookie, "x-csrftoken": token, **headers}
        scope = {
            "type": "http",
            "method": "GET" if body is None else "POST",
            "path": path,
            "client": ("127.0.0.1", 1),
            "headers": [(k.replace("_", "-").encode(), v.encode()) for k, v in sent.items()],
        }
        self._inbox = asyncio.Queue()
        self._inbox.put_nowait({"type": "http.request", "body": body or b"", "more_body": slow})
        self.task = asyncio.create_task(pages(scope, self._inbox.get, self._receive))

    def __await__(self):
        yield from self.task.__await__()
        return self

    def leave(self):
        self._inbox.put_nowait({"type": "http.disconnect"})

    @property
    def json(self):
        return json.loads(self.body)

    async def _receive(self, message):
        if "status" in message:
            self.status = message["status"]
            self.headers = {k.decode().lower(): v.decode() for k, v in message["headers"]}
            return
        self.body += message.get("body", b"")
        if self._deaf:
            await asyncio.Future()
