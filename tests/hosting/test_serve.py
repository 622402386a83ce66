import os
import re
import signal
import socket
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from casino.config import data_folder
from tests.hosting.browsing import Visitor, password_of
from tests.rig.server import ROOT, Server, eventually

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals, modes or a shell")


def test_bare_serve_says_where_it_is_and_that_it_is_on_loopback(server):
    assert "Listening on loopback only" in server.output
    assert f"Table  {server.url}/tables/main/" in server.output
    assert f"Admin  {server.url}/admin/" in server.output


def test_the_password_is_shown_once_and_the_key_is_kept(tmp_path):
    with Server(tmp_path) as server:
        host = Visitor(server.port)
        assert not host.log_in("a wrong password")
        assert host.log_in(password_of(server))
        server.kill()
        server.start()

        assert host.get("/admin/").status == 200  # The session is signed with the key.
        assert Visitor(server.port).log_in(password_of(server))
        assert server.output.count("changepassword admin") == 2


def test_neither_a_taken_port_nor_an_earlier_table_loses_the_password(tmp_path, server, join):
    second = Server(tmp_path)
    assert second.run("open_table", "vip").returncode == 0
    refused = second.run("serve", "--port", server.port)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert re.fullmatch(f"casino: Port {server.port} is already in use.*--port.*\n", refused.stderr)

    second.arguments = ("--table", "vip")
    with second:
        assert Visitor(second.port).log_in(password_of(second))
        assert f"Table  {second.url}/tables/vip/" in second.output
        assert join("main", at=second).snapshot["hand"] == 1


@posix_only
def test_the_printed_command_resets_the_password_from_any_terminal(tmp_path):
    with Server(tmp_path / "Mei's data") as server:
        command = re.search(r"reset the admin password:\n(.*)", server.output)[1]
        subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env={"HOME": str(tmp_path)},
            input=b"nine-over-eight\n" * 2,
            start_new_session=True,  # With no terminal, the prompt reads standard input.
            capture_output=True,
            check=True,
            timeout=120,
        )
        assert Visitor(server.port).log_in("nine-over-eight")


def test_two_servers_start_at_once_on_a_new_folder(tmp_path):
    first, second = Server(tmp_path, cold=True), Server(tmp_path, cold=True)
    with ThreadPoolExecutor() as pool:
        starts = [pool.submit(server.start) for server in (first, second)]
    try:
        for start in starts:
            start.result()
        (teller,) = [server for server in (first, second) if "Keep it" in server.output]
        host = Visitor(first.port)
        assert host.log_in(password_of(teller))
        host.port = second.port
        assert host.get("/admin/").status == 200
        assert host.get("/static/admin/css/base.css").status == 200
    finally:
        first.kill()
        second.kill()


def test_all_who_make_a_key_at_once_end_with_the_same_one(tmp_path):
    keys = set()
    for round_ in range(20):
        (folder := tmp_path / str(round_)).mkdir()
        together = threading.Barrier(8)

        def start(_, folder=folder, together=together):
            together.wait()
            return data_folder.secret_key(folder)

        with ThreadPoolExecutor(8) as pool:
            (key,) = set(pool.map(start, range(8)))
        keys.add(key)
    assert len(keys) == 20
    assert min(map(len, keys)) >= 50


@posix_only
def test_the_data_is_for_the_hosts_eyes_only(server, tmp_path, monkeypatch):
    for name in ("secret-key", "casino.sqlite3", "casino.sqlite3-wal"):
        assert stat.S_IMODE((server.data / name).stat().st_mode) == 0o600
    monkeypatch.setenv("CASINO_DATA", str(tmp_path / "new"))
    assert stat.S_IMODE(data_folder.prepared().stat().st_mode) == 0o700


def test_a_missing_page_shows_no_debugging_and_is_not_logged(server):
    answer = Visitor(server.port).get("/no-such-page/%E7%99%BE%ff")
    assert answer.status == 404
    assert "URLconf" not in answer.text
    assert "no-such-page" not in server.output


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly_with_guests_seated_and_keeps_their_bets(tmp_path, join, stop):
    with Server(tmp_path) as server:
        slug = server.open_table()
        mei, _ = join(slug, "Mei", seat=3, at=server), join(slug, at=server)
        mei.do("bet", hand=1, bets={"banker": 2500})
        banner = server.output
        server.process.send_signal(stop)
        assert server.process.wait(20) == 0
        assert server.output == banner

        server.start()
        assert join(slug, at=server).snapshot["seats"][0]["bets"] == {"banker": 2500}


def test_a_peer_that_talks_but_never_answers_a_ping_is_dropped(tmp_path, join):
    hurried = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); from casino import cli, servers; "
        "servers.PING_SECONDS, servers.PONG_SECONDS = (1, 1), 3; cli.main()"
    )
    with Server(tmp_path, command=(sys.executable, "-c", hurried)) as server:
        polite = join("main", at=server)
        with socket.create_connection(("127.0.0.1", server.port)) as deaf:
            deaf.sendall(
                f"GET /ws/tables/main/ HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
                f"Origin: {server.url}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
            )
            assert deaf.recv(12) == b"HTTP/1.1 101"

            def is_dropped():
                try:
                    deaf.sendall(b"\x81\x82\0\0\0\0{}")  # A text frame, with a mask of noughts.
                except OSError:
                    return True

            eventually(is_dropped)
        assert polite.sync()["hand"] == 1


def test_casino_alone_lists_the_hosts_commands_with_serve_first(server):
    listed = re.findall(r"^  (\w+) +\w", server.run().stdout, re.MULTILINE)
    assert listed[0] == "serve"
    assert {"open_table", "audit"} <= set(listed)
    assert "migrate" not in listed
