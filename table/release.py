"""Tells one release from another, so that a page knows to reload, and what files it may keep."""

import hashlib
from pathlib import Path
from typing import Final

from django.conf import settings

import casino


def _fingerprint() -> str:
    """A hash of all that a browser is sent, and the code that makes it. Every machine agrees."""
    digest = hashlib.sha256()
    sources = [
        (settings.ASSETS / "static", "[!.]*"),
        (settings.ASSETS / "templates", "[!.]*"),
        *((Path(folder), "*.mo") for folder in settings.LOCALE_PATHS),
        (Path(casino.__file__).with_name("assets"), "*.py"),
    ]
    for folder, pattern in sources:
        files = {path.relative_to(folder).as_posix(): path for path in folder.rglob(pattern)}
        for name, path in sorted(files.items()):
            if path.is_file():
                digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


BUILD: Final = _fingerprint()
