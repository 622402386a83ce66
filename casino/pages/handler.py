"""Each request goes through Django in one step, on a thread of its lane.

Django's own handler makes a thread and a connection for every request, without limit, and crosses
to it twice for each middleware. Here a thread never waits for a client: the body is read before it
is taken, and the answer is sent after it is given back.
"""

import asyncio
import re
from contextvars import Context
from functools import partial
from typing import IO, Any, Final

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from casino.pages import refusing
from casino.pages.lanes import Lane, NoPlace
from table.live.crowds.usher import Usher
from table.play.refusals import HouseFull

# A large body takes several places in a queue, so that the queue's memory is bounded too.
BYTES_A_PLACE: Final = 64 * 1024
# With so many ahead of them, it is worth asking whether a guest holds a seat.
CROWDED: Final = 8
# A link that carries a seat to a new device, and the catalogue at its plain address.
NEVER_FULL: Final = re.compile(r"/tables/[^/]+/move/[^/]+/|/catalog\.js")


class Pages(ASGIHandler):
    def __init__(self, usher: Usher) -> None:
        self.load_middleware(is_async=False)
        self.usher, self.door = usher, usher.door
        # Few, since each busy thread takes the interpreter from the tables. A second lets pages
        # pass one that waits for the database. A guest's script gives up after 12 seconds.
        lane = partial(Lane, process=usher.process, waits=8, hangs=15, gives_way=True)
        self.guests = lane("guests", threads=2, places=500)
        self.seated = lane("seated", threads=1, places=500)
        self.log_ins = lane("log_ins", threads=1, places=30)
        self.hosts = lane("hosts", threads=2, places=100, waits=30, hangs=120, gives_way=False)
        self.downloads = lane("downloads", threads=1, places=0, hangs=120)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        answering = asyncio.create_task(self._answer(scope, body, send))
        leaving = asyncio.create_task(receive())
        try:
            await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            answering.cancel()
        await asyncio.wait([answering])
        if not answering.cancelled():
            answering.result()

    async def _answer(self, scope: Any, body: IO[bytes], send: Any) -> None:
        # What Django keeps for a request, such as its language, follows it from thread to thread.
        context = Context()
        with body:
            request, malformed = self.create_request(scope, body)
            response: Any = (
                await self._response_to(request, body, context) if request else malformed
            )
        if response.streaming:
            await self._download(response, context, send)
        else:
            await self.send_response(response, send)

    async def _response_to(
        self, request: HttpRequest, body: IO[bytes], context: Context
    ) -> HttpResponseBase:
        places = 1 + body.seek(0, 2) // BYTES_A_PLACE
        body.seek(0)
        try:
            lane = await self._lane_for(request)
            return await lane.run(partial(context.run, self._through_django, request), places)
        except NoPlace:
            return refusing.busy(request)
        except HouseFull:
            self.usher.vitals.turned_away["page"] += 1
            return refusing.full(request)

    async def _lane_for(self, request: HttpRequest) -> Lane:
        if await self.door.is_host(request):
            return self.hosts
        if request.path.startswith("/admin/"):
            return self.log_ins
        if self.usher.is_full:
            if await self.door.holds_seat(request):
                return min(self.seated, self.guests, key=lambda lane: lane.waiting)
            if not (self.usher.is_inside(request) or NEVER_FULL.fullmatch(request.path)):
                raise HouseFull
        shorter = self.guests.waiting >= max(CROWDED, self.seated.waiting)
        return self.seated if shorter and await self.door.holds_seat(request) else self.guests

    def _through_django(self, request: HttpRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self))
        response = self.get_response(request)
        if not response.streaming:
            response.close()
        return response

    async def _download(self, response: Any, context: Context, send: Any) -> None:
        """A piece at a time, so that downloads take turns, and one that is given up stops."""
        pieces = iter(response)

        async def in_turn() -> Any:
            read_on = partial(context.run, next, pieces, None)
            while (piece := await self.downloads.go_on(read_on)) is not None:
                yield piece

        response.streaming_content = in_turn()
        try:
            await self.send_response(response, send)
        finally:
            await asyncio.shield(self.downloads.go_on(partial(context.run, response.close)))
