"""Answers for the collected files: a build's for ever, and at a plain address only for now."""

import re
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any, Final
from wsgiref.headers import Headers

from django.conf import settings
from servestatic import ServeStaticASGI

from casino.assets.addresses import BUILT_URL
from casino.assets.collecting import BUILT, PLAIN, RELEASE, collect, shelf

# Perhaps a build, and a name that is short enough to look for on the loop.
ADDRESS: Final = re.compile(rf"{settings.STATIC_URL}(?:([0-9a-f]{{12}})/)?([ -~]{{1,200}})")
# Another server, or this one after its upgrade, may have the file. So no cache may remember this.
NOT_HERE: Final = [("Cache-Control", "no-store"), ("Content-Length", "0")]


def with_assets(pages: Any) -> Any:
    """An application that leaves the rest to `pages`."""
    folder = collect(shelf())
    built = _served(folder / BUILT, BUILT_URL, _keep, listed=True).files
    plain = _served(folder / PLAIN, settings.STATIC_URL, _revalidate)
    shelved = _served(folder.parent, "/", _keep)

    def of_another_build(build: str, name: str) -> Any:
        """Processes that share a data folder can answer for each other's pages in an upgrade."""
        for release in folder.parent.glob(f"{build}-*"):
            return shelved.find_file(f"/{release.name}/{BUILT}/{name}")
        return None

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        path = scope["path"]
        asked = ADDRESS.fullmatch(path)
        if asked and asked[1]:
            if file := built.get(path) or of_another_build(*asked.groups()):
                await _send_file(file, scope, send)
            else:
                await _send(send, 404, NOT_HERE, b"")
        elif asked and (file := plain.find_file(path)):
            await _send_file(file, scope, send)
        else:
            await pages(scope, receive, send)

    return application


def _served(
    root: Path, prefix: str, headers: Callable[[Headers, str, str], None], *, listed: bool = False
) -> Any:
    """What every guest asks for is `listed` once. The rest is looked for on each request."""
    return ServeStaticASGI(
        None,
        root=root,
        prefix=prefix,
        autorefresh=not listed,
        allow_all_origins=False,
        add_headers_function=headers,
    )


async def _send_file(file: Any, scope: dict[str, Any], send: Any) -> None:
    """Read on the loop, since all are small. The library would start a thread for each request."""
    asked = {
        f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}": value.decode("latin-1")
        for name, value in scope["headers"]
    }
    answer = file.get_response(scope["method"], asked)
    with answer.file or BytesIO() as content:
        body = content.read()
    await _send(send, int(answer.status), answer.headers, body)


async def _send(send: Any, status: int, headers: list[tuple[str, str]], body: bytes) -> None:
    encoded = [(name.lower().encode(), value.encode("latin-1")) for name, value in headers if value]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": body})


def _keep(headers: Headers, path: str, url: str) -> None:
    """A first visit gets these eighty times over, so they are few.

    The address fixes the content, and the tag is only for browsers that ask again on a reload.
    Scripts and styles are read in their page's encoding.
    """
    headers["Cache-Control"] = "max-age=31536000, immutable"
    headers["Content-Type"] = headers.get("Content-Type", "").partition(";")[0]
    headers["ETag"] = 'W/"0"'
    headers["Last-Modified"] = ""


def _revalidate(headers: Headers, path: str, url: str) -> None:
    """The same address has other content after an upgrade."""
    headers["Cache-Control"] = "no-cache"
    headers["ETag"] = f'W/"{RELEASE}"'
    headers["X-Content-Type-Options"] = "nosniff"
