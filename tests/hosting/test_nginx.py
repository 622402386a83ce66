"""The sample in deploy/, in a real nginx. Each visitor has a loopback address of their own."""

import json
import socket
import ssl
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import trustme
from websockets.sync.client import connect

from tests.hosting.browsing import Visitor, password_of
from tests.hosting.hand import CARDS, win_on_banker
from tests.rig import client, needs
from tests.rig.pictures import padded, picture
from tests.rig.server import ROOT, Server, eventually, free_port

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")

NAME = "cards.example.test"
HSTS = "max-age=31536000; includeSubDomains; preload"
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi; access_log off;
    include site.conf;
}
"""


def new_site(folder):
    needs.program("nginx", "nginx", "/usr/sbin/nginx")
    site = SimpleNamespace(folder=folder, port=free_port(), plain_port=free_port())
    site.url = f"https://{NAME}:{site.port}"
    authority, site.trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(site.trust)
    certificate = authority.issue_cert(NAME, "127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")
    return site


@contextmanager
def nginx_before(site, *ports):
    folder, sample = site.folder, (ROOT / "deploy" / "nginx.conf").read_text()
    for theirs, ours in {
        "https://cards.example.com": site.url,
        "cards.example.com": NAME,
        "server 127.0.0.1:8000;": "".join(f"server 127.0.0.1:{port};" for port in ports),
        "listen 80;": f"listen 127.0.0.1:{site.plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{site.port} ",
        "/etc/ssl/casino": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert theirs in sample
        sample = sample.replace(theirs, ours)
    (folder / "site.conf").write_text(sample)
    (folder / "nginx.conf").write_text(AROUND)

    def is_listening():
        assert nginx.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", site.port)) == 0

    program = needs.program("nginx", "nginx", "/usr/sbin/nginx")
    command = [program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        try:
            eventually(is_listening)
            yield
        finally:
            nginx.kill()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = new_site(tmp_path_factory.mktemp("nginx"))
    site.metrics_port = free_port()
    site.server = Server(
        site.folder / "house",
        CASINO_PUBLIC_URL=site.url,
        CASINO_TRUSTED_PROXIES="127.0.0.1",
        CASINO_HSTS=HSTS,
        CASINO_JOIN_RATE="2",
    )
    site.server.arguments += ("--metrics-port", site.metrics_port)
    with site.server, nginx_before(site, site.server.port):
        yield site
        assert "Traceback" not in site.server.output


class Witness(BaseHTTPRequestHandler):
    """Answers with its port, and how many requests that connection has brought."""

    protocol_version, requests, disable_nagle_algorithm = "HTTP/1.1", 0, True

    def do_GET(self):
        self.requests += 1
        body = json.dumps([self.server.server_port, self.requests]).encode()
        self.send_response_only(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def witness():
    with ThreadingHTTPServer(("127.0.0.1", 0), Witness) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def visit(site, source, **headers):
    own = {"Host": f"{NAME}:{site.port}", "Origin": site.url}
    return Visitor(site.port, site.trust, source, **own, **headers)


def test_a_guest_plays_a_hand_over_tls(site, join, monkeypatch):
    slug, mei = site.server.open_table(cards=CARDS), visit(site, "127.0.0.2")
    assert mei.give_name("Mei").status == 200

    def through_nginx(_, origin, **options):
        line = socket.create_connection(("127.0.0.1", site.port))
        address = f"wss://{NAME}:{site.port}/ws/tables/{slug}/"
        return connect(address, sock=line, ssl=site.trust, origin=site.url, **options)

    monkeypatch.setattr(client, "connect", through_nginx)
    win_on_banker(join(slug, cookie=mei.cookie, seat=3, at=site.server))


def test_a_tables_sockets_go_to_one_server_on_new_connections_and_move_only_if_it_is_lost(tmp_path):
    site, slugs = new_site(tmp_path), [f"table-{n}" for n in range(40)]

    def servers(ending=""):
        seen = [visit(site, "127.0.0.2").get(f"/ws/tables/{slug}/{ending}").json for slug in slugs]
        assert {requests for _, requests in seen} == {1}
        return [port for port, _ in seen]

    with witness() as east, witness() as west, ExitStack() as third:
        north = third.enter_context(witness())
        with nginx_before(site, east, west, north):
            pages = [visit(site, "127.0.0.2").get("/").json for _ in range(6)]
            assert sorted(pages) == [
                [port, n] for port in sorted((east, west, north)) for n in (1, 2)
            ]
            before = servers()
            assert before == servers("screen/")
            assert set(before) == {east, west, north}
            third.close()
            assert {was for was, now in zip(before, servers(), strict=True) if was != now} == {
                north
            }


def test_a_file_that_one_servers_release_lacks_is_asked_of_the_next(site, tmp_path):
    both = new_site(tmp_path)
    with witness() as newer, nginx_before(both, site.server.port, newer):
        answers = [visit(both, "127.0.0.2").get("/static/0123456789ab/js/new.js") for _ in range(4)]
    assert [answer.status for answer in answers] == [200] * 4


def test_every_cookie_is_secure_and_browsers_are_told_to_keep_to_tls(site):
    host = visit(site, "127.0.0.3")
    assert host.log_in(password_of(site.server))
    host.give_name("Mei")
    host.post("/language", "language=zh-hans", Content_Type="application/x-www-form-urlencoded")
    secure = {name for name, cookie in host.cookies.items() if cookie["secure"]}
    assert secure == {*host.cookies} >= {"guest", "sessionid", "known_browser", "django_language"}
    headers = host.get("/admin/").headers
    assert headers["Strict-Transport-Security"] == HSTS
    assert headers["Content-Security-Policy"].endswith(f"'self' wss://{NAME}:{site.port}")


def test_only_the_logos_route_takes_16_mib(site):
    host, mib = visit(site, "127.0.0.11"), 2**20
    assert host.log_in(password_of(site.server))
    form = host.start_night()
    assert host.upload(form, padded(picture(), 16 * mib)).status == 302
    assert host.logo(form).startswith(b"RIFF")
    for size in (16 * mib + 1, 16 * mib + 500_000, 18 * mib):
        assert "at most 16 MiB" in host.upload(form, padded(picture(), size)).text
    assert host.upload(form.replace("logo", "rename"), padded(picture(), mib)).status == 413


def test_plain_http_is_sent_to_the_public_address_whatever_it_claims(site):
    for port in (site.plain_port, site.server.port):
        answer = Visitor(port, source="127.0.0.4", X_Forwarded_Proto="https").get("/rules/")
        assert (answer.status, answer.headers["Location"]) == (301, f"{site.url}/rules/")


def test_new_guests_are_counted_by_their_own_address_and_cannot_choose_another(site):
    def joins(source, claimed):
        return visit(site, source, X_Forwarded_For=claimed).give_name("Mei").status

    assert [joins("127.0.0.5", f"192.0.2.{n}") for n in range(3)] == [200, 200, 429]
    assert joins("127.0.0.6", "127.0.0.5") == 200


def test_a_stranger_who_guesses_at_the_password_locks_out_only_their_own_address(site):
    for n in range(5):
        assert not visit(site, "127.0.0.7", X_Forwarded_For=f"192.0.2.{n}").log_in("a guess")
    assert not visit(site, "127.0.0.7").log_in(password_of(site.server))
    assert visit(site, "127.0.0.8").log_in(password_of(site.server))


def test_metrics_are_on_their_own_port_and_nowhere_else(site):
    assert 'casino_worker_up{worker="1"} 1.0' in Visitor(site.metrics_port).get("/metrics").text
    assert visit(site, "127.0.0.9").get("/metrics").status == 404
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.9", site.metrics_port))


def test_the_proxys_log_has_no_link_to_a_seat(site):
    mei = visit(site, "127.0.0.10")
    mei.give_name("Mei")
    link = mei.post("/api/tables/main/move", "").json["link"]
    assert mei.get(link.removeprefix(site.url)).status == 200
    mei.get("/static/css/base.css", Referer=link)
    log = site.folder / "casino.log"
    eventually(lambda: "base.css" in log.read_text())
    assert "GET /tables/main/move/[hidden]/" in log.read_text()
    assert link.rstrip("/")[-20:] not in log.read_text()


def test_djangos_deployment_check_is_clean_here_and_not_on_plain_http(site, server):
    strictly = ("check", "--deploy", "--fail-level", "WARNING")
    done = site.server.run(*strictly)
    assert (done.returncode, done.stdout) == (
        0,
        "System check identified no issues (0 silenced).\n",
    )
    assert "SESSION_COOKIE_SECURE" in server.run(*strictly).stderr
