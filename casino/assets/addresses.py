"""Our files' addresses hold the build's hash, so a browser may keep them for ever.

Modules import each other by relative names, and so never leave their build.
"""

from typing import Final

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage

from table.release import BUILD

BUILT_URL: Final = f"{settings.STATIC_URL}{BUILD}/"


def catalog_name(language: str) -> str:
    return f"{language}/catalog.js"


class Addresses(StaticFilesStorage):
    """For `{% static %}`. Django's own files are no part of a build."""

    def url(self, name: str | None) -> str:
        plain = super().url(name)
        is_djangos = plain.startswith(f"{settings.STATIC_URL}admin/")
        return plain if is_djangos else plain.replace(settings.STATIC_URL, BUILT_URL, 1)
