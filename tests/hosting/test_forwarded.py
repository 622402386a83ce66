import asyncio
from ipaddress import ip_network

import pytest

from casino.middleware.forwarded import Forwarded

PROXIES = [ip_network("10.0.0.0/24"), ip_network("::1")]


def seen(kind, peer, headers, proxies=PROXIES):
    scopes = []

    async def application(scope, receive, send):
        scopes.append(scope)

    headers = [(name, value.encode("latin-1")) for name, value in headers]
    scope = {"type": kind, "client": [peer, 5000], "scheme": "plain", "headers": headers}
    asyncio.run(Forwarded(application, proxies)(scope, None, None))
    return scopes[0]


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("peer", "lines", "guest"),
    [
        ("10.0.0.1", ["192.0.2.7"], "192.0.2.7"),
        ("10.0.0.1", ["198.51.100.1, 192.0.2.7"], "192.0.2.7"),
        ("10.0.0.1", ["198.51.100.1", "192.0.2.7, 10.0.0.2"], "192.0.2.7"),
        ("10.0.0.1", ["10.0.0.9, 192.0.2.7"], "192.0.2.7"),
        ("10.0.0.1", ["192.0.2.7:4000"], "192.0.2.7"),
        ("::1", ["[2001:DB8:0::7]:4000"], "2001:db8::7"),
        ("::ffff:10.0.0.1", ["::ffff:192.0.2.7"], "192.0.2.7"),
        ("10.0.0.1", ["198.51.100.1, unkn\xffwn"], "10.0.0.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("192.0.2.7", ["198.51.100.1"], "192.0.2.7"),
        ("192.0.2.7", ["198.51.100.1, 10.0.0.1"], "192.0.2.7"),
    ],
)
def test_a_guest_is_at_the_last_address_that_is_not_our_proxys(kind, peer, lines, guest):
    headers = [(b"x-forwarded-for", line) for line in lines]
    assert seen(kind, peer, headers)["client"][0] == guest


@pytest.mark.parametrize(
    ("kind", "peer", "said", "scheme"),
    [
        ("http", "10.0.0.1", "https", "https"),
        ("websocket", "10.0.0.1", "HTTPS", "wss"),
        ("http", "10.0.0.1", "https, http", "http"),
        ("http", "10.0.0.1", "gopher", "plain"),
        ("http", "192.0.2.7", "https", "plain"),
    ],
)
def test_only_our_proxy_can_say_that_a_request_came_over_tls(kind, peer, said, scheme):
    assert seen(kind, peer, [(b"x-forwarded-proto", said)])["scheme"] == scheme


def test_no_proxy_is_trusted_unless_it_is_named():
    scope = seen("http", "127.0.0.1", [(b"x-forwarded-for", "192.0.2.7")], proxies=[])
    assert scope["client"][0] == "127.0.0.1"
