"""A limit on a request's body. Django's own applies only once all of it has been stored."""

import asyncio
import re
from contextlib import suppress
from typing import Any, Final, NamedTuple

MIB: Final = 1024 * 1024
LARGEST_BODY_BYTES: Final = 4 * MIB
LARGEST_LOGO_BYTES: Final = 16 * MIB
THE_REST_OF_A_FORM: Final = 64 * 1024
LOGO_ROUTE: Final = re.compile(r"/admin/pit/nights/[0-9]+/logo/")
MOST_DIGITS: Final = 20
# Hanging up on a client that is still sending resets the connection, and loses it the answer.
LINGER_SECONDS: Final = 30


class Limit(NamedTuple):
    most: int
    content_type: bytes
    refusal: bytes

    @property
    def headers(self) -> list[tuple[bytes, bytes]]:
        return [
            (b"content-type", self.content_type),
            (b"content-length", b"%d" % len(self.refusal)),
            (b"connection", b"close"),
        ]


USUAL: Final = Limit(
    LARGEST_BODY_BYTES,
    b"application/json",
    b'{"code": "bad_message", "message": "A request may have at most 4 MiB."}',
)
LOGO: Final = Limit(
    LARGEST_LOGO_BYTES + THE_REST_OF_A_FORM,
    b"text/plain",
    b"A logo may have at most 16 MiB. Go back, and choose a smaller file.",
)


def limit_at(path: str) -> Limit:
    return LOGO if LOGO_ROUTE.fullmatch(path) else USUAL


def with_bounded_bodies(pages: Any) -> Any:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        received, limit = 0, limit_at(scope["path"])

        async def counting() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit.most:
                return message
            await _refuse(limit, receive, send, more_body=message.get("more_body", False))
            return {"type": "http.disconnect"}

        stated = dict(scope["headers"]).get(b"content-length", b"0")
        # Uvicorn lets through more leading zeros than `int` will read.
        if len(stated) > MOST_DIGITS or int(stated) > limit.most:
            await _refuse(limit, receive, send, more_body=True)
        else:
            await pages(scope, counting, send)

    return application


async def _refuse(limit: Limit, receive: Any, send: Any, *, more_body: bool) -> None:
    """The whole answer goes at once. What is left of the body is then thrown away."""
    await send({"type": "http.response.start", "status": 413, "headers": limit.headers})
    await send({"type": "http.response.body", "body": limit.refusal, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while more_body:
                more_body = (await receive()).get("more_body", False)
    await send({"type": "http.response.body"})
