"""`/healthz`. It comes before Django, so that a balancer needs no Host, TLS or free page thread."""

from typing import Any, Final

from table.live.process import Process

HEADERS: Final = [
    (b"content-type", b"text/plain; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]
WITHOUT_REDIS: Final = "Redis cannot be reached. Play goes on, and other processes hear of it late."


def with_health(pages: Any, process: Process) -> Any:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] != "/healthz":
            await pages(scope, receive, send)
            return
        trouble = await process.trouble()
        lines = [trouble or "ok", *([] if process.vitals().relay_up else [WITHOUT_REDIS])]
        body = "".join(f"{line}\n" for line in lines).encode()
        headers = [*HEADERS, (b"content-length", b"%d" % len(body))]
        status = 503 if trouble else 200
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    return application
