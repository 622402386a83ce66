"""What a host may set, read strictly. A bad value raises `BadSetting`, with the mend."""

import os
import re
import secrets
from importlib.util import find_spec
from ipaddress import IPv6Address
from pathlib import Path
from typing import Any, Final
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
import platformdirs
import tzlocal

DEFAULT_JOIN_RATE: Final = 300
DEFAULT_PORTS: Final = {"http": 80, "https": 443}
# A process that freezes while it holds a table's lock loses it, and nobody waits for ever.
POSTGRES_TIMEOUTS: Final = "-c lock_timeout=5s -c idle_in_transaction_session_timeout=10s"


class BadSetting(Exception):
    """Not an `ImproperlyConfigured`, which Django's commands hold back and may never show."""


def data_folder() -> Path:
    folder = Path(_read("CASINO_DATA") or platformdirs.user_data_dir("casino-baccarat", False))
    try:
        folder = folder.expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except FileExistsError:
        raise _unusable(folder, "it is a file") from None
    except (OSError, RuntimeError) as error:
        raise _unusable(folder, error) from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise _unusable(folder, "it cannot be written to")
    return folder


def secret_key(folder: Path) -> str:
    """The first line of the key file. Processes that start together may each append one."""
    path = folder / "secret-key"
    try:
        if not path.exists() or not path.read_bytes().strip():
            with open(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secrets.token_urlsafe(48) + "\n")
        return path.read_bytes().split()[0].decode("ascii")
    except OSError as error:
        raise _unusable(folder, error) from error
    except UnicodeError:
        raise BadSetting(f"{path} is damaged. Delete it, and a new key will be made.") from None


def database(folder: Path) -> dict[str, Any]:
    url = _read("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "casino.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 5,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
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
    if not config["NAME"]:
        raise malformed
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise BadSetting(
            'DATABASE_URL needs the "postgres" extra. Add it: pip install "psycopg[binary,pool]"'
        )
    options = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    options["options"] = f"{POSTGRES_TIMEOUTS} {options.get('options', '')}".strip()
    return {**config, "OPTIONS": options, "CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}


def channel_layer() -> dict[str, Any]:
    url = _read("REDIS_URL")
    if not url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    from redis.asyncio import ConnectionPool  # Slow to import, and most hosts have no Redis.

    try:
        ConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError):
        raise BadSetting(
            "REDIS_URL must look like redis://HOST:6379/0. Unset it for a single process."
        ) from None
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [url]}}


def join_rate() -> int:
    text = _read("CASINO_JOIN_RATE") or str(DEFAULT_JOIN_RATE)
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise BadSetting(
            f"CASINO_JOIN_RATE must be a whole number of new guests a minute, or 0 for no limit, "
            f"not {text!r}."
        )
    return int(text)


def time_zone() -> str:
    """The house's. A machine that names none, such as a bare container, keeps UTC."""
    name = _read("CASINO_TIME_ZONE")
    try:
        return ZoneInfo(name or tzlocal.get_localzone_name() or "UTC").key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        cause = f"not {name!r}" if name else "since this machine's own cannot be read"
        raise BadSetting(
            f"CASINO_TIME_ZONE must name a time zone, such as Asia/Macau or UTC, {cause}."
        ) from None


def public_url() -> str:
    """The public address as a browser writes it in `Origin`, or "" if there is none."""
    text = _read("CASINO_PUBLIC_URL")
    try:
        return text and _origin(text)
    except ValueError:
        raise BadSetting(
            "--public-url (or CASINO_PUBLIC_URL) must be http:// or https://, a host and perhaps "
            f"a port, with no path, such as https://cards.example.com, not {text!r}."
        ) from None


def _origin(url: str) -> str:
    parts = urlsplit(url)
    host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    if ":" in host:
        host = f"[{IPv6Address(host)}]"
    elif not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", host):
        raise ValueError(host)
    extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme not in DEFAULT_PORTS or port == 0 or extras:
        raise ValueError(url)
    usual = port in (None, DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" if usual else f"{parts.scheme}://{host}:{port}"


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()


def _unusable(folder: Path, cause: object) -> BadSetting:
    return BadSetting(
        f"The data folder {folder} cannot be used: {cause}. Set CASINO_DATA to a folder of yours."
    )
