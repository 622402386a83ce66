"""An overlong flag or setting is refused in one short line, with little work."""

import pytest
from django.core.management import CommandError, call_command

from casino.config import data_folder, environment
from table.management.commands.open_table import FLAGS
from tests.fuzz import damage
from tests.hosting.refusal import the_one_line
from tests.hosting.test_bad_settings import READERS
from tests.rig.effort import MIXED_MARKS, counting

OVERLONG = ["x" * 100_000, "9" * 100_000, "x " * 50_000, "a" + MIXED_MARKS * 50_000]


@pytest.mark.django_db
@pytest.mark.parametrize("flag", ["SLUG", "--cards", *(flag for flag, _ in FLAGS.values())])
def test_open_table_names_the_flag_and_not_all_of_its_value(flag):
    for value in OVERLONG:
        arguments = [value] if flag == "SLUG" else ["vip", flag, value]
        with counting() as effort, pytest.raises(CommandError) as refusal:
            call_command("open_table", *arguments)
        assert str(refusal.value).startswith(flag)
        assert damage.is_one_short_line(str(refusal.value))
        assert effort.steps == 0


@pytest.mark.parametrize(
    "command",
    [
        *(f"serve --{flag}" for flag in ("host", "port", "server", "workers", "public-url")),
        *("serve --port 0 --table", "odds --decks", "audit", "verify", "backup"),
    ],
)
def test_any_other_command_does_too(server, command):
    assert len(the_one_line(server.run(*command.split(), "9" * 100_000))) < 400


def test_an_unknown_command_is_not_repeated_in_full(server):
    said = server.run("x" * 100_000).stderr
    assert said.startswith("Unknown command")
    assert len(said) < 400


@pytest.mark.parametrize(
    ("name", "read"),
    [
        *READERS.items(),
        ("CASINO_TIME_ZONE", environment.time_zone),
        ("CASINO_DATA", data_folder.prepared),
    ],
)
def test_a_setting_is_named_and_not_repeated_in_full(monkeypatch, name, read):
    for value in ("x" * 10_000, "https://a" + MIXED_MARKS * 5000):
        monkeypatch.setenv(name, value)
        with damage.no_hang(), pytest.raises(environment.BadSetting, match=name) as refusal:
            read()
        assert damage.is_one_short_line(str(refusal.value))
