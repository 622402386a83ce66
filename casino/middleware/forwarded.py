"""A guest's own address and scheme, on the word of the proxies that the host has named."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any, Final

from casino.config.network import Address

SCHEMES: Final = {
    ("http", "http"): "http",
    ("http", "https"): "https",
    ("websocket", "http"): "ws",
    ("websocket", "https"): "wss",
}


class Forwarded:
    """An ASGI layer. Daphne's own would believe any peer, and the first address that it names."""

    def __init__(self, application: Any, proxies: Sequence[IPv4Network | IPv6Network]) -> None:
        self._application, self._proxies = application, proxies

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope.get("client") and (peer := _address(scope["client"][0])):
            scope = {**scope, "client": (str(self._guest(peer, scope)), scope["client"][1])}
            if self._is_proxy(peer):
                said = _listed(scope, b"x-forwarded-proto")[-1].lower()
                if scheme := SCHEMES.get((scope["type"], said)):
                    scope["scheme"] = scheme
        await self._application(scope, receive, send)

    def _guest(self, peer: Address, scope: dict[str, Any]) -> Address:
        """Each proxy adds its own peer at the end. Whatever comes before ours could be made up."""
        hops = _listed(scope, b"x-forwarded-for")
        while hops and self._is_proxy(peer) and (earlier := _address(hops.pop())):
            peer = earlier
        return peer

    def _is_proxy(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = b",".join(value for name, value in scope["headers"] if name == header)
    return [item.strip() for item in lines.decode("latin-1").split(",")]


def _address(text: str) -> Address | None:
    # Some balancers add the port.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    # A socket that listens on both versions gives an IPv4 peer in this form.
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
