import io
import sys
from ipaddress import ip_address

import pytest
import segno
from ifaddr import IP, Adapter

from casino.config import network
from casino.startup import banner

EVERYWHERE = ip_address("0.0.0.0")
LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "utun3": "10.8.0.2",
    "en5": "169.254.7.7",
    "en1": "10.0.0.7",
    "en0": "192.168.1.20",
    "en2": ("fd00::7", 0, 0),
}


@pytest.fixture
def invite(monkeypatch):
    """What `serve --host 0.0.0.0` would print on a machine with these adapters."""

    def invite(adapters, encoding="utf-8"):
        found = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in adapters.items()]
        monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
            sites = network.sites(EVERYWHERE, 8000)
            return banner.invitation(EVERYWHERE, 8000, sites, "/tables/main/")

    return invite


def test_every_address_is_printed_with_the_home_networks_first(invite):
    lines = invite(LAPTOP)
    assert lines[0].startswith("Listening on the network")
    hosts = [line.split("//")[1].split(":")[0] for line in lines if "/tables/main/" in line]
    assert hosts == [
        "192.168.1.20",
        "10.0.0.7",
        "192.168.56.1",
        "10.8.0.2",
        "172.17.0.1",
        "127.0.0.1",
    ]


def test_the_qr_code_is_the_first_link(invite):
    rows = [line[2:] for line in invite(LAPTOP) if {"█", "▀"} & set(line)]
    drawn = [[int(mark not in light) for mark in row] for row in rows for light in ("█▀", "█▄")]
    code = segno.make("http://192.168.1.20:8000/tables/main/", micro=False)
    assert drawn[:-1] == [list(row) for row in code.matrix_iter(border=2)]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_output_that_cannot_draw_the_code_still_gets_the_links(invite, encoding):
    printed = "\n".join(invite(LAPTOP, encoding)).encode(encoding)
    assert b"Invite button" in printed
    assert b"http://192.168.1.20:8000/tables/main/" in printed


def test_a_machine_on_no_network_says_so(invite):
    lines = invite({"lo": "127.0.0.1"})
    assert "on no network" in lines[1]
    assert "  Table  http://127.0.0.1:8000/tables/main/" in lines


def test_a_public_site_knows_the_machines_own_addresses(invite):
    invite(LAPTOP)
    hosts = network.allowed_hosts("https://cards.example.test:8443")
    assert {"cards.example.test", "192.168.1.20", "[fd00::7]", "127.0.0.1"} <= set(hosts)
    assert "*" not in hosts
