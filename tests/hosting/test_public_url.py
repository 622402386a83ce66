import socket
from functools import partial

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from casino.config import environment
from tests.hosting.browsing import Visitor, password_of
from tests.hosting.hand import CARDS, win_on_banker
from tests.hosting.proxy import TlsProxy
from tests.rig import client
from tests.rig.server import Server

NAME = "cards.example.test"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with TlsProxy(NAME) as proxy:
        proxy.url = f"https://{NAME}:{proxy.port}"
        flag = f"--public-url={proxy.url.upper()}/"
        with Server(tmp_path_factory.mktemp("public"), flag) as server:
            proxy.upstream, proxy.server = server.port, server
            yield proxy
            assert "Traceback" not in server.output


@pytest.fixture(params=["Host is passed on", "Host is rewritten"])
def tunnel(site, request):
    site.rewrite_host = request.param == "Host is rewritten"
    return site


def visit(tunnel):
    return Visitor(tunnel.port, tunnel.trust, Host=f"{NAME}:{tunnel.port}", Origin=tunnel.url)


def wss(tunnel, slug, origin, **options):
    return connect(
        f"wss://{NAME}:{tunnel.port}/ws/tables/{slug}/",
        sock=socket.create_connection(("127.0.0.1", tunnel.port)),
        ssl=tunnel.trust,
        origin=origin,
        **options,
    )


def test_a_guest_plays_a_hand_through_a_tunnel(tunnel, join, monkeypatch):
    slug, mei = tunnel.server.open_table(cards=CARDS), visit(tunnel)
    assert mei.give_name("Mei").status == 200
    assert len(mei.cookies) >= 2
    assert all(cookie["secure"] for cookie in mei.cookies.values())

    through_tunnel = partial(wss, tunnel, slug, tunnel.url)
    monkeypatch.setattr(client, "connect", lambda _, origin, **rest: through_tunnel(**rest))
    win_on_banker(join(slug, cookie=mei.cookie, seat=3, at=tunnel.server))


def test_the_host_logs_in_to_admin_through_a_tunnel(tunnel):
    assert visit(tunnel).log_in(password_of(tunnel.server))


def test_every_link_uses_the_public_address(tunnel):
    link, mei = f"{tunnel.url}/tables/main/", visit(tunnel)
    assert f"Table  {link}" in tunnel.server.output
    assert link in mei.get("/tables/main/").text
    mei.give_name("Mei")
    assert mei.post("/api/tables/main/move", "").json["link"].startswith(link)


def test_open_table_prints_the_address_that_the_server_was_given(site):
    assert site.server.run("open_table", "vip").stdout.split()[-1] == f"{site.url}/tables/vip/"


def test_another_site_can_neither_post_nor_open_a_socket(tunnel):
    for origin in ("https://other.example.test", f"http://{NAME}:{tunnel.port}", "null"):
        answer = visit(tunnel).give_name("Mei", Origin=origin)
        assert (answer.status, answer.json["code"]) == (403, "csrf_failed")
        with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"), wss(tunnel, "main", origin):
            pass


def test_a_public_site_answers_only_to_its_own_names(site):
    visitor = Visitor(site.server.port)
    assert visitor.get("/", Host="localhost").status == 200
    answer = visitor.get("/", Host="other.example.test")
    assert answer.status == 400
    assert site.url in answer.text
    assert "--public-url" in answer.text


def test_a_home_network_may_call_the_server_anything(server):
    assert Visitor(server.port).get("/", Host="meis-laptop.local:8000").status == 200


def test_a_tunnel_without_the_flag_is_told_of_it(server):
    answer = Visitor(server.port, Host=NAME).give_name("Mei", Origin=f"https://{NAME}")
    assert (answer.status, answer.json["code"]) == (403, "csrf_failed")
    assert "--public-url" in answer.json["message"]


def test_a_stale_page_is_told_to_reload(server):
    answer = Visitor(server.port).post("/admin/login/", "", **{"X-CSRFToken": "stale"})
    assert answer.status == 403
    assert "Reload" in answer.text


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" HTTPS://Cards.Example.test:443/ ", "https://cards.example.test"),
        ("http://cards.example.test:80", "http://cards.example.test"),
        ("http://cards.example.test:443", "http://cards.example.test:443"),
        ("http://[0:0::1]:8000/", "http://[::1]:8000"),
        ("https://bücher.example.test", "https://xn--bcher-kva.example.test"),
        ("", ""),
    ],
)
def test_the_public_address_is_kept_as_a_browser_writes_it(monkeypatch, given, origin):
    monkeypatch.setenv("CASINO_PUBLIC_URL", given)
    assert environment.public_url() == origin
