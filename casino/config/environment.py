"""What a host may set, read strictly. A bad value raises `BadSetting`, with the mend."""

import os
import re
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_network
from typing import Final, NamedTuple
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import tzlocal

from table.rules.quoting import quoted

DEFAULT_JOIN_RATE: Final = 300
DEFAULT_GUEST_TABLES: Final = 500
DEFAULT_NIGHT_RATE: Final = 100
LONGEST_ORIGIN: Final = 300
DEFAULT_PORTS: Final = {"http": 80, "https": 443}


class BadSetting(Exception):
    """Not an `ImproperlyConfigured`, which Django's commands hold back and may never show."""


class Hsts(NamedTuple):
    seconds: int
    subdomains: bool
    preload: bool


def read(name: str) -> str:
    return os.environ.get(name, "").strip()


def join_rate() -> int:
    return _count("CASINO_JOIN_RATE", DEFAULT_JOIN_RATE, "new guests a minute, or 0 for no limit")


def guest_tables() -> int:
    return _count("CASINO_GUEST_TABLES", DEFAULT_GUEST_TABLES, "tables that guests may open, or 0")


def night_rate() -> int:
    """A house that does not limit new guests by address has a reason, which holds for this too."""
    default = DEFAULT_NIGHT_RATE if join_rate() else 0
    return _count("CASINO_NIGHT_RATE", default, "tables an hour, or 0 for no limit")


def _count(name: str, default: int, of: str) -> int:
    text = read(name) or str(default)
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise BadSetting(f"{name} must be a whole number of {of}, not {quoted(text)}.")
    return int(text)


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    text = read("CASINO_TRUSTED_PROXIES")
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
    text = read("CASINO_HSTS") or "max-age=0"
    form = r"max-age=([0-9]{1,9})(; *includeSubDomains)?(; *preload)?"
    if not (match := re.fullmatch(form, text, re.IGNORECASE)):
        raise BadSetting(
            "CASINO_HSTS must look like 'max-age=31536000; includeSubDomains; preload', "
            f"of which the last two may be left out, not {quoted(text)}."
        )
    return Hsts(int(match[1]), bool(match[2]), bool(match[3]))


def time_zone() -> str:
    """The house's. A machine that names none, such as a bare container, keeps UTC."""
    name = read("CASINO_TIME_ZONE")
    try:
        return ZoneInfo(name or tzlocal.get_localzone_name() or "UTC").key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        cause = f"not {quoted(name)}" if name else "since this machine's own cannot be read"
        raise BadSetting(
            f"CASINO_TIME_ZONE must name a time zone, such as Asia/Macau or UTC, {cause}."
        ) from None


def public_url() -> str:
    """The public address as a browser writes it in `Origin`, or "" if there is none."""
    text = read("CASINO_PUBLIC_URL")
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
