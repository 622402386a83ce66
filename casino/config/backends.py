"""The database and the channel layer, from `DATABASE_URL` and `REDIS_URL`."""

import re
import sqlite3
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final
from urllib.parse import unquote, urlsplit

import environ

from casino.config.environment import BadSetting, read

# The first with RETURNING.
OLDEST_SQLITE: Final = (3, 35)
# On macOS a plain fsync leaves a commit in the drive's cache. Other systems ignore `fullfsync`.
DURABLE: Final = "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
# Each savepoint would otherwise be journalled to a new file.
QUICK: Final = "PRAGMA temp_store=MEMORY"
# After the ? of a URL, these outrank what comes before it.
ADDRESS_PARTS: Final = {
    "host": "HOST",
    "port": "PORT",
    "user": "USER",
    "password": "PASSWORD",
    "dbname": "NAME",
}
# A machine that vanishes closes no socket, so each end must find out for itself.
CLIENT_KEEPALIVES: Final = {
    "connect_timeout": 5,
    "keepalives_idle": 4,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
EMBEDDED: Final = "casino.sqlite3"
MOVED: Final = "moved-to-postgres.sqlite3"


def database(folder: Path) -> dict[str, Any]:
    url = read("DATABASE_URL")
    return _postgres(url) if url else _embedded(folder)


def _embedded(folder: Path) -> dict[str, Any]:
    if (folder / MOVED).exists() and not (folder / EMBEDDED).exists():
        raise BadSetting(
            f"The house in {folder} has moved to PostgreSQL. Set DATABASE_URL, "
            "or set CASINO_DATA to another folder for a new house."
        )
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
        )
        raise BadSetting(
            f"This Python has SQLite {found}, and the house needs {needed} or later. "
            "Use a Python with a newer one, or set DATABASE_URL for PostgreSQL."
        )
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / EMBEDDED,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": f"{DURABLE}; {QUICK}",
        },
    }


def _postgres(url: str) -> dict[str, Any]:
    # The value is never repeated, since it may hold a password.
    malformed = BadSetting(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME. Unset it for SQLite."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise malformed
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise malformed from None
    # The library leaves a socket's path escaped, and makes the number 7 of ?password=007.
    config["HOST"] = unquote(config["HOST"])
    options = {**CLIENT_KEEPALIVES, **config.get("OPTIONS", {})}
    for name, _, value in (pair.partition("=") for pair in url.partition("?")[2].split("&")):
        if name in ADDRESS_PARTS and value:
            options.pop(name, None)
            config[ADDRESS_PARTS[name]] = unquote(value)
    if not config["NAME"]:
        raise malformed
    _require_escaped_password("DATABASE_URL", url)
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise BadSetting(
            'DATABASE_URL needs the "postgres" extra. Add it: pip install "psycopg[binary,pool]"'
        )
    return {**config, "OPTIONS": options, "CONN_MAX_AGE": 0}


def channel_layer() -> dict[str, Any]:
    url = read("REDIS_URL")
    if not url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    from redis.asyncio import ConnectionPool  # Slow to import, and most hosts have no Redis.

    try:
        ConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError):
        raise BadSetting(
            "REDIS_URL must look like redis://HOST:6379/0. Unset it for a single process."
        ) from None
    _require_escaped_password("REDIS_URL", url)
    return {"BACKEND": "casino.config.redis_layer.RedisLayer", "CONFIG": {"hosts": [url]}}


def _require_escaped_password(name: str, url: str) -> None:
    """Otherwise its pieces are taken for the host and the port, which errors repeat."""
    parts = urlsplit(re.sub(r"[\[\]]", "", url))  # It takes any bracket for an IPv6 address's.
    cut_short = ":" in parts.netloc and "@" not in parts.netloc
    if cut_short and "@" in parts.path + parts.query.partition("=")[0] + parts.fragment:
        raise BadSetting(f"In {name}'s password, write / as %2F, ? as %3F and # as %23.")
