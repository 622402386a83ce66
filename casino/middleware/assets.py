"""Styles and scripts, collected and compressed once for each release."""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path
from typing import Any, Final
from wsgiref.headers import Headers

import django
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from table.release import BUILD

# Admin's files come with Django.
RELEASE: Final = f"{BUILD}-{django.__version__}"


def with_assets(pages: Any) -> Any:
    """An application that answers for the collected files, and leaves the rest to `pages`."""
    files = ServeStaticASGI(
        pages,
        root=collect(shelf()),
        prefix=settings.STATIC_URL,
        allow_all_origins=False,
        add_headers_function=_revalidate,
    ).files

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if file := files.get(scope["path"]):
            await _send_file(file, scope, send)
        else:
            await pages(scope, receive, send)

    return application


async def _send_file(file: Any, scope: dict[str, Any], send: Any) -> None:
    """Read on the loop, since all are small. The library would start a thread for each request."""
    asked = {
        f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}": value.decode("latin-1")
        for name, value in scope["headers"]
    }
    answer = file.get_response(scope["method"], asked)
    with answer.file or BytesIO() as content:
        body = content.read()
    encoded = [
        (name.lower().encode(), value.encode("latin-1")) for name, value in answer.headers if value
    ]
    await send({"type": "http.response.start", "status": int(answer.status), "headers": encoded})
    await send({"type": "http.response.body", "body": body})


def shelf() -> Path:
    return Path(settings.DATA_FOLDER, "collected-assets")


def collect(shelf: Path) -> Path:
    """This release's folder on the shelf. It appears whole or not at all."""
    folder = shelf / RELEASE
    if not folder.is_dir():
        shelf.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=shelf) as scratch:
            draft = Path(scratch, RELEASE)
            _fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another process was quicker.
                    raise
        # The release before this one stays, for a server that may still be running on it.
        others = [path for path in shelf.glob("[!.]*") if path != folder]
        for old in sorted(others, key=_collected_at)[:-1]:
            shutil.rmtree(old, ignore_errors=True)
    return folder


def _fill(folder: Path) -> None:
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for finder in get_finders():
        for name, storage in finder.list([".*", "*~"]):
            copy = folder / name
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(storage.path(name), copy)
                if compressor.should_compress(name):
                    compressor.compress(copy)


def _collected_at(folder: Path) -> float:
    try:
        return folder.stat().st_mtime
    except FileNotFoundError:  # Another process is clearing it.
        return 0


def _revalidate(headers: Headers, path: str, url: str) -> None:
    """Modules import each other by plain names, so a page must never mix two releases' files."""
    headers["Cache-Control"] = "no-cache"
    headers["ETag"] = f'W/"{RELEASE}"'
    headers["X-Content-Type-Options"] = "nosniff"
