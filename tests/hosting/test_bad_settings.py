import os

import pytest

from casino.config import backends, data_folder, environment
from tests.hosting.refusal import the_one_line
from tests.rig.server import Server, free_port

READERS = {
    "CASINO_GUEST_TABLES": environment.guest_tables,
    "CASINO_HSTS": environment.hsts,
    "CASINO_TRUSTED_PROXIES": environment.trusted_proxies,
    "CASINO_JOIN_RATE": environment.join_rate,
    "CASINO_PUBLIC_URL": environment.public_url,
    "DATABASE_URL": lambda: backends.database(None),
    "REDIS_URL": backends.channel_layer,
}
BAD_VALUES = {
    "CASINO_GUEST_TABLES": ["-1", "1.5", "none", "9" * 5000],
    "CASINO_HSTS": ["yes", "3600", "max-age=-1", "max-age=60; always"],
    "CASINO_TRUSTED_PROXIES": ["*", "nginx", "10.0.0.1/8", "127.0.0.1,0.0.0.0/0", "::/0"],
    "CASINO_JOIN_RATE": ["-1", "1.5", "many", "9" * 5000],
    "CASINO_PUBLIC_URL": [
        "cards.example.test",
        "ftp://cards.example.test",
        "https://",
        "https://*.example.test",
        "https://cards..example.test",
        "https://cards.example.test/baccarat",
        "https://cards.example.test?table=main",
        "https://cards.example.test:port",
        "https://mei@cards.example.test",
        "https://[::1",
    ],
    "DATABASE_URL": [
        "casino",
        "mysql://localhost/a",
        "postgres://localhost",
        "postgres://a:b/c",
        "postgres://host:12/34@localhost/casino",
    ],
    "REDIS_URL": [
        "localhost:6379",
        "redis://localhost:port",
        "redis://localhost?colour=red",
        "redis://:12#34@localhost",
    ],
}


@pytest.mark.parametrize("name", BAD_VALUES)
def test_a_bad_value_is_refused_by_its_name(monkeypatch, name):
    for value in BAD_VALUES[name]:
        monkeypatch.setenv(name, value)
        with pytest.raises(environment.BadSetting, match=name):
            READERS[name]()


@pytest.mark.parametrize("command", ["", "serve", "open_table vip", "audit"])
def test_every_command_gives_a_bad_setting_one_line(tmp_path, command):
    done = Server(tmp_path, CASINO_JOIN_RATE="many").run(*command.split())
    assert "CASINO_JOIN_RATE must be a whole number" in the_one_line(done)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--port 70000", "'70000' is not a port"),
        ("--host my:laptop", "'my:laptop' is not an IP address"),
        ("--public-url cards.example.test", "must be http:// or https://"),
        ("--public-url", "expected one argument"),
        ("--colour red", "unrecognized arguments: --colour"),
        ("--port 0 --table nowhere", "--table nowhere is not an open table"),
    ],
)
def test_a_bad_flag_gets_one_line(server, flags, said):
    assert said in the_one_line(server.run("serve", *flags.split()))


def test_a_data_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "file", tmp_path / "file" / "data"):
        done = Server(tmp_path, CASINO_DATA=str(folder)).run("serve", "--port", 0)
        assert f"The data folder {folder} cannot be used" in the_one_line(done)


def test_assets_that_cannot_be_collected_get_one_line(tmp_path):
    (shelf := tmp_path / "collected-assets").touch()
    assert str(shelf) in the_one_line(Server(tmp_path).run("serve", "--port", 0))


def test_a_data_folder_that_is_read_only_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("CASINO_DATA", str(tmp_path))
    monkeypatch.setattr(os, "access", lambda *_: False)  # No mode keeps root out.
    with pytest.raises(environment.BadSetting, match="cannot be written to"):
        data_folder.prepared()


@pytest.mark.parametrize("command", ["serve --port 0", "changepassword admin"])
def test_a_corrupt_database_gets_one_line_and_is_left_alone(tmp_path, command):
    (file := tmp_path / "casino.sqlite3").write_text("Not a database. " * 100)
    line = the_one_line(Server(tmp_path).run(*command.split()))
    assert f"{file} cannot be used: file is not a database" in line
    assert file.read_text() == "Not a database. " * 100


@pytest.mark.parametrize("command", ["serve --port 0", "changepassword admin"])
def test_an_unreachable_database_gets_one_line_without_its_password(tmp_path, command):

    house = Server(tmp_path, DATABASE_URL=f"postgres://host:hunter2@127.0.0.1:{free_port()}/casino")
    line = the_one_line(house.run(*command.split()))
    assert "cannot be used" in line
    assert "hunter2" not in line


def test_postgresql_without_its_driver_names_the_extra(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/casino")
    monkeypatch.setattr(backends, "find_spec", lambda name: None)
    with pytest.raises(environment.BadSetting, match='"postgres" extra'):
        backends.database(None)
