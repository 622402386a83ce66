"""Tells one release from another, so that a page left open knows to reload."""

import hashlib
from pathlib import Path
from typing import Final

from django.conf import settings


def _fingerprint() -> str:
    """A hash of everything that a browser is sent."""
    digest = hashlib.sha256()
    folders = [settings.ASSETS / "static", settings.ASSETS / "templates", *settings.LOCALE_PATHS]
    for path in sorted(path for folder in folders for path in Path(folder).rglob("*")):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


BUILD: Final = _fingerprint()
