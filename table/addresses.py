"""The address that guests use, for every link and QR code."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


def remember(address: str) -> None:
    """Note where `serve` can be reached, for its own pages and for other commands."""
    (settings.DATA_FOLDER / "address").write_text(address, encoding="utf-8")


def site(request: HttpRequest | None = None) -> str:
    """The site's address, with no slash at the end.

    One that a guest has already reached is as good as any, but the host's own `localhost` is
    no use to a phone.
    """
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    reached = f"{request.scheme}://{request.get_host()}" if request else None
    if reached and not is_local(reached):
        return reached
    try:
        remembered = (settings.DATA_FOLDER / "address").read_text(encoding="utf-8")
    except FileNotFoundError:
        remembered = ""
    # The file is also empty for a moment while another process starts.
    return str(remembered or reached or DEFAULT_ADDRESS)


def is_local(address: str) -> bool:
    """Whether an address works only on the machine that serves it."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"
