"""A limit on a request's body. Django's own applies only once all of it has been stored."""

import asyncio
from contextlib import suppress
from typing import Any, Final

LARGEST_BODY_BYTES: Final = 4 * 1024 * 1024
MOST_DIGITS: Final = 20
# Hanging up on a client that is still sending resets the connection, and loses it the answer.
LINGER_SECONDS: Final = 30
REFUSAL: Final = b'{"code": "bad_message", "message": "A request may have at most 4 MiB."}'
HEADERS: Final = [
    (b"content-type", b"application/json"),
    (b"content-length", b"%d" % len(REFUSAL)),
    (b"connection", b"close"),
]


def with_bounded_bodies(pages: Any) -> Any:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        received = 0

        async def counting() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= LARGEST_BODY_BYTES:
                return message
            await _refuse(receive, send, more_body=message.get("more_body", False))
            return {"type": "http.disconnect"}

        stated = dict(scope["headers"]).get(b"content-length", b"0")
        # Uvicorn lets through more leading zeros than `int` will read.
        if len(stated) > MOST_DIGITS or int(stated) > LARGEST_BODY_BYTES:
            await _refuse(receive, send, more_body=True)
        else:
            await pages(scope, counting, send)

    return application


async def _refuse(receive: Any, send: Any, *, more_body: bool) -> None:
    """The whole answer goes at once. What is left of the body is then thrown away."""
    await send({"type": "http.response.start", "status": 413, "headers": HEADERS})
    await send({"type": "http.response.body", "body": REFUSAL, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while more_body:
                more_body = (await receive()).get("more_body", False)
    await send({"type": "http.response.body"})
