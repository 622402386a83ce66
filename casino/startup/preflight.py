"""Set-ups that cannot work, refused before `serve` changes anything."""

import os

from django.conf import settings
from django.db import connection

from casino.config import postgres_pool
from casino.config.environment import BadSetting


def check(workers: int) -> None:
    if workers > 1:
        _check_workers(workers)
    if settings.TRUSTED_PROXIES and not settings.PUBLIC_URL:
        raise BadSetting(
            "CASINO_TRUSTED_PROXIES needs the proxy's own address. "
            "Add --public-url, such as https://cards.example.com."
        )
    if settings.SECURE_HSTS_SECONDS and not settings.SECURE_SSL_REDIRECT:
        raise BadSetting(
            "CASINO_HSTS is sent only over TLS. Give an https --public-url, "
            "and name the proxy in CASINO_TRUSTED_PROXIES."
        )


def _check_workers(workers: int) -> None:
    if os.name == "nt":
        raise BadSetting(
            "Workers cannot share a port on Windows. Start one `casino serve` for each port."
        )
    has = {
        "DATABASE_URL (PostgreSQL)": connection.vendor == "postgresql",
        "REDIS_URL": "CONFIG" in settings.CHANNEL_LAYERS["default"],
    }
    if missing := [name for name, is_set in has.items() if not is_set]:
        raise BadSetting(
            f"--workers {workers} needs PostgreSQL and Redis. Set {' and '.join(missing)}, "
            "or leave out --workers."
        )
    fewest, most = workers * postgres_pool.FEWEST, workers * postgres_pool.MOST
    if fewest > (room := postgres_pool.room()):
        raise BadSetting(
            f"--workers {workers} needs {fewest} to {most} connections, and PostgreSQL allows "
            f"{room}. Raise its max_connections, or use fewer workers."
        )
