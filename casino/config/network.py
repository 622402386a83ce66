"""This machine's own addresses, read from its interfaces."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final, TypeAlias
from urllib.parse import urlsplit

import ifaddr

Address: TypeAlias = IPv4Address | IPv6Address

# Home routers hand out these, the commonest first.
HOME_NETWORKS: Final = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Containers, virtual machines and VPNs, as Linux, macOS and Windows name their adapters.
VIRTUAL: Final = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|podman|tap|tun|utun|vboxnet|veth|virbr|vmnet|wg|zt)"
    r"|tailscale|virtual|vmware|vpn|wireguard",
    re.IGNORECASE,
)


def own_addresses() -> list[Address]:
    return likeliest_first(ifaddr.get_adapters())


def likeliest_first(adapters: Iterable[ifaddr.Adapter]) -> list[Address]:
    """The addresses that another device could use, led by the best guess for a guest's phone."""
    ranks: dict[Address, tuple[bool, int, list[bool]]] = {}
    for adapter in adapters:
        for entry in adapter.ips:
            address = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if not (address.is_loopback or address.is_link_local):
                virtual = bool(VIRTUAL.search(adapter.nice_name))
                elsewhere = [address not in network for network in HOME_NETWORKS]
                ranks[address] = (virtual, address.version, elsewhere)
    return sorted(ranks, key=ranks.__getitem__)


def allowed_hosts(public_url: str) -> list[str]:
    """A home network may call this machine anything. A public site answers only to its names."""
    if not public_url:
        return ["*"]
    public = re.sub(r":\d+$", "", urlsplit(public_url).netloc)
    return [public, "localhost", "127.0.0.1", "[::1]", *map(_in_url, own_addresses())]


def sites(host: Address, port: int) -> list[str]:
    """Where a server that listens on `host` is reached, the likeliest first."""
    addresses = [host]
    if host.is_unspecified:
        addresses = [address for address in own_addresses() if address.version <= host.version]
        addresses.append(ip_address("127.0.0.1" if host.version == 4 else "::1"))
    return [f"http://{_in_url(address)}:{port}" for address in addresses]


def _in_url(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)
