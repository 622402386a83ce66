"""What a host may set, read strictly. A bad value raises `BadSetting`, with the mend."""

import os
import re
import secrets
import sqlite3
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_network
from pathlib import Path
from typing import Any, Final, NamedTuple
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
import platformdirs
import tzlocal

from table.rules.quoting import abridged, quoted

DEFAULT_JOIN_RATE: Final = 300
LONGEST_ORIGIN: Final = 300
DEFAULT_PORTS: Final = {"http": 80, "https": 443}
# The first with RETURNING.
OLDEST_SQLITE: Final = (3, 35)
# On macOS a plain fsync leaves a commit in the drive's cache. Other systems ignore `fullfsync`.
DURABLE: Final = "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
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


class BadSetting(Exception):
    """Not an `ImproperlyConfigured`, which Django's commands hold back and may never show."""


class Hsts(NamedTuple):
    seconds: int
    subdomains: bool
    preload: bool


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
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 5, "init_command": DURABLE},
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
    _require_escaped_password("REDIS_URL", url)
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [url]}}


def join_rate() -> int:
    text = _read("CASINO_JOIN_RATE") or str(DEFAULT_JOIN_RATE)
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise BadSetting(
            f"CASINO_JOIN_RATE must be a whole number of new guests a minute, or 0 for no limit, "
            f"not {quoted(text)}."
        )
    return int(text)


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    text = _read("CASINO_TRUSTED_PROXIES")
    try:
        networks = [ip_network(item) for item in text.replace(",", " ").split()]
    except ValueError:
        raise BadSetting(
            "CASINO_TRUSTED_PROXIES must list addresses or networks, such as "
            f"127.0.0.1,10.0.0.0/8, not {quoted(text)}."
        ) from None
    if any(network.prefixlen == 0 for network in networks):
        raise BadSetting(
            "CASINO_TRUSTED_PROXIES would let guests choose their address. List only the proxies."
        )
    return networks


def hsts() -> Hsts:
    text = _read("CASINO_HSTS") or "max-age=0"
    form = r"max-age=([0-9]{1,9})(; *includeSubDomains)?(; *preload)?"
    if not (match := re.fullmatch(form, text, re.IGNORECASE)):
        raise BadSetting(
            "CASINO_HSTS must look like 'max-age=31536000; includeSubDomains; preload', "
            f"of which the last two may be left out, not {quoted(text)}."
        )
    return Hsts(int(match[1]), bool(match[2]), bool(match[3]))


def time_zone() -> str:
    """The house's. A machine that names none, such as a bare container, keeps UTC."""
    name = _read("CASINO_TIME_ZONE")
    try:
        return ZoneInfo(name or tzlocal.get_localzone_name() or "UTC").key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        cause = f"not {quoted(name)}" if name else "since this machine's own cannot be read"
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
            f"a port, with no path, such as https://cards.example.com, not {quoted(text)}."
        ) from None


def _origin(url: str) -> str:
    if len(url) > LONGEST_ORIGIN:  # Before it is split, which normalises it.
        raise ValueError(url)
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


def _require_escaped_password(name: str, url: str) -> None:
    """Otherwise its pieces are taken for the host and the port, which errors repeat."""
    parts = urlsplit(re.sub(r"[\[\]]", "", url))  # It takes any bracket for an IPv6 address's.
    cut_short = ":" in parts.netloc and "@" not in parts.netloc
    if cut_short and "@" in parts.path + parts.query.partition("=")[0] + parts.fragment:
        raise BadSetting(f"In {name}'s password, write / as %2F, ? as %3F and # as %23.")


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()


def _unusable(folder: Path, cause: object) -> BadSetting:
    if isinstance(cause, OSError) and cause.filename == str(folder):
        cause = cause.strerror
    return BadSetting(
        f"The data folder {abridged(str(folder))} cannot be used: {cause}. "
        "Set CASINO_DATA to a folder of yours."
    )
