"""A limit on a request's body. Django's own applies only once all of it has been stored."""

from typing import Any, Final

LARGEST_BODY_BYTES: Final = 4 * 1024 * 1024
REFUSAL: Final = b'{"code": "bad_message", "message": "A request may have at most 4 MiB."}'
HEADERS: Final = [
    (b"content-type", b"application/json"),
    (b"content-length", b"%d" % len(REFUSAL)),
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
            await send({"type": "http.response.start", "status": 413, "headers": HEADERS})
            await send({"type": "http.response.body", "body": REFUSAL})
            return {"type": "http.disconnect"}

        await pages(scope, counting, send)

    return application
