"""The `casino` command: Django's own, with ours listed first and every fault in one line."""

import argparse
import io
import os
import re
import sys
from typing import NoReturn

from django.conf import settings
from django.core.management import (
    BaseCommand,
    CommandParser,
    ManagementUtility,
    get_commands,
    load_command_class,
)
from django.db import Error as DatabaseError

from casino.config.environment import BadSetting
from casino.monitoring.logs import without_secrets
from table.rules.quoting import LONGEST_QUOTED, abridged


class _Casino(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        """Django repeats a name that it does not know."""
        return super().fetch_command(abridged(subcommand, LONGEST_QUOTED))

    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        apps = get_commands()
        ours = sorted((n for n in apps if apps[n] == "table"), key=lambda n: (n != "serve", n))
        lines = [f"Usage: {self.prog_name} COMMAND [options]", ""]
        for name in ours:
            summary = load_command_class("table", name).help.split(". ")[0].removesuffix(".")
            lines.append(f"  {name:<18}{summary}")
        return "\n".join(
            [
                *lines,
                "",
                f"'{self.prog_name} help COMMAND' lists a command's options.",
                f"Django's commands work too: '{self.prog_name} help --commands' lists them.",
            ]
        )


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    # The database holds admin's sessions, and may be put in a folder that others can read.
    os.umask(0o077)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Left alone, argparse buries a bad flag under a screen of usage.
    CommandParser.error = _bad_flag  # type: ignore[method-assign, assignment]
    try:
        if sys.argv[1:2] == ["verify"]:
            # The site's settings would make a data folder and a key, and it needs neither.
            settings.configure()
            load_command_class("table", "verify").run_from_argv(sys.argv)
        else:
            _adopt_public_url(sys.argv[1:])
            _Casino(sys.argv).execute()
    except BadSetting as error:
        _fail(str(error))
    except (DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        if isinstance(error, OSError):
            _fail(abridged(without_secrets(str(error))))
        database = settings.DATABASES["default"]
        where = "at DATABASE_URL" if "postgres" in str(database["ENGINE"]) else database["NAME"]
        # PostgreSQL's details quote the row or the statement.
        cause = re.split(r"\n(?:DETAIL|CONTEXT|LINE)", str(error))[0]
        _fail(f"The database {where} cannot be used: {cause}")
    except KeyboardInterrupt:
        sys.exit(130)


def _adopt_public_url(arguments: list[str]) -> None:
    """Settings follow from this flag of `serve`, and Django reads them before any flags."""
    if arguments[:1] == ["serve"]:
        parser = CommandParser(prog="casino serve", add_help=False)
        parser.add_argument("--public-url")
        if (url := parser.parse_known_args(arguments)[0].public_url) is not None:
            os.environ["CASINO_PUBLIC_URL"] = url


def _bad_flag(parser: argparse.ArgumentParser, message: str) -> NoReturn:
    _fail(f"{abridged(without_secrets(message))}. See '{parser.prog} --help'.", status=2)


def _fail(message: str, status: int = 1) -> NoReturn:
    print("casino:", *without_secrets(message).split(), file=sys.stderr)
    sys.exit(status)
