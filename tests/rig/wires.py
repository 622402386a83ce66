"""A Process in the test's own process, whose sockets are lists, so that frames can be counted."""

import asyncio
import itertools
import json
from concurrent.futures import ThreadPoolExecutor

from django.db import connections

from table.live.process import Process
from table.live.routing import sockets
from table.play.changes import table_changed


def in_a_house(play):
    """Run `await play(process)`. It keeps no chores, so all that happens is the test's doing."""

    async def run():
        process = Process()
        process.chores.all = list
        try:
            async with asyncio.timeout(60):
                return await play(process)
        finally:
            await dismiss(process)

    # In a thread of its own: the browser tests keep an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


async def dismiss(process):
    process.draining = True
    table_changed.disconnect(process._changed_here)
    await process.reader.read(connections.close_all)
    await asyncio.wrap_future(process.writer._thread.submit(connections.close_all))


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.002)


def delay_the_tick(process, seconds):
    process.writer.tick.began_at = asyncio.get_running_loop().time() + seconds


def lose_time(seconds):
    """As if something had held the loop for so long: every timer that was due rings at once."""
    loop = asyncio.get_running_loop()
    time = loop.time
    loop.time = lambda: time() + seconds


class Wire:
    _sent = itertools.count()

    def __init__(self, process, slug, secret="", address="127.0.0.1", *, usher=None, cookies=""):
        self.frames, self.closed, self.last_sent = [], None, None
        self._inbox, self._ids = asyncio.Queue(), map(str, itertools.count(1))
        cookie = f"guest={secret}; {cookies}"
        headers = {"host": "table", "origin": "http://table", "cookie": cookie}
        scope = {
            "type": "websocket",
            "client": (address, 1),
            "path": f"/ws/tables/{slug}/",
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }
        self._inbox.put_nowait({"type": "websocket.connect"})
        application = usher.before(sockets(process)) if usher else sockets(process)
        self._task = asyncio.create_task(application(scope, self._inbox.get, self._receive))

    def __await__(self):
        yield from until(lambda: self.frames or self.closed).__await__()
        return self

    def send(self, type_, **fields):
        frame = {"type": type_, "id": next(self._ids), **fields}
        self._inbox.put_nowait({"type": "websocket.receive", "text": json.dumps(frame)})
        return frame["id"]

    async def ask(self, type_, **fields):
        id_ = self.send(type_, **fields)
        await until(lambda: any(message.get("id") == id_ for message in self.heard))
        return next(message for message in self.heard if message.get("id") == id_)

    async def close(self):
        self._inbox.put_nowait({"type": "websocket.disconnect"})
        await self._task

    @property
    def heard(self):
        return [message for frame in self.frames for message in frame]

    def all(self, type_):
        return [message for message in self.heard if message["type"] == type_]

    async def _receive(self, message):
        if message["type"] == "websocket.send":
            self.frames.append(json.loads(message["text"]))
            self.last_sent = next(self._sent)
        elif message["type"] == "websocket.close":
            self.closed = message["code"]
