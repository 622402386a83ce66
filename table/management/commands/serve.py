"""`casino serve`: the whole house, in one process."""

import secrets
from argparse import ArgumentTypeError
from contextlib import suppress
from ipaddress import ip_address
from typing import Any, Final

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandParser
from django.db import IntegrityError, connection, transaction

from casino import banner, network, servers
from casino.environment import BadSetting
from casino.listening import listen
from table import addresses
from table.management.database import prepare
from table.models import Table
from table.play import pit

FIRST_TABLE: Final = "main"
ADMIN: Final = "admin"
# None that can be taken for another, since the password may be copied by eye.
PASSWORD_LETTERS: Final = "abcdefghjkmnpqrstuvwxyz23456789"
# The live reader and writer keep one connection each for good. Pages share the rest.
POSTGRES_POOL: Final = {"min_size": 3, "max_size": 12, "timeout": 5}


class Command(BaseCommand):
    help = "Serve the tables and admin. A new database gets the table 'main' and an admin account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            type=_host,
            default="127.0.0.1",
            help="The address to listen on: 0.0.0.0 for the network. Default: loopback only.",
        )
        parser.add_argument(
            "--port", type=_port, default=8000, help="Default: 8000. 0 takes any free port."
        )
        # `casino.cli` has already passed this to the settings.
        parser.add_argument(
            "--public-url", metavar="URL", help="The address of a tunnel or proxy that guests use."
        )
        parser.add_argument(
            "--table", metavar="SLUG", help="The table whose link and QR code are printed."
        )
        parser.add_argument(
            "--server",
            choices=servers.NAMES,
            default=servers.NAMES[0],
            help="Default: daphne. uvicorn is an extra, and takes less CPU.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        servers.require(options["server"])
        prepare()
        _open_first_table()
        path = _featured_path(options["table"])
        # Importing it collects the assets, which `help` does not need.
        from casino.asgi import application, house

        listener = listen(options["host"], options["port"])
        self._welcome(options["host"], path, listener.getsockname()[1])
        servers.run(
            options["server"], application, listener, started=house.start, stopping=house.drain
        )
        if connection.vendor == "postgresql":
            # Pages that were cut short would otherwise hold the exit until the pool's timeout.
            connection.close_pool()  # type: ignore[attr-defined]

    def _welcome(self, host: network.Address, path: str, port: int) -> None:
        sites = [settings.PUBLIC_URL] if settings.PUBLIC_URL else network.sites(host, port)
        addresses.remember(sites[0])
        lines = banner.invitation(host, port, sites, path)
        # Last, so that no failure can come between making the password and showing it.
        password = _make_admin()
        admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
        lines += banner.account(admins.values_list("username", flat=True).first(), password)
        lines += ["", f"Data is kept in {settings.DATA_FOLDER}. Ctrl-C stops the server."]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()

        connection.close()
        if connection.vendor == "postgresql":
            # Not until now: a pool hides why a database cannot be reached behind its own timeout.
            connection.settings_dict["OPTIONS"]["pool"] = POSTGRES_POOL


def _open_first_table() -> None:
    """A database without an account has never been served, though it may have tables."""
    if not (User.objects.exists() and Table.objects.exists()):
        with suppress(ValidationError, IntegrityError):  # It is open already.
            pit.open_table(Table(slug=FIRST_TABLE))


def _make_admin() -> str | None:
    """The password of the first account, if this call made it."""
    if User.objects.exists():
        return None
    password = "-".join(
        "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(5)) for _ in range(3)
    )
    with suppress(IntegrityError), transaction.atomic():  # Another process may be quicker.
        User.objects.create_superuser(ADMIN, password=password)
        return password
    return None


def _featured_path(slug: str | None) -> str:
    tables = Table.objects.filter(closed=False)
    table = tables.filter(slug=slug or FIRST_TABLE).first()
    if slug and not table:
        raise BadSetting(f"--table {slug} is not an open table.")
    table = table or tables.first()
    return table.get_absolute_url() if table else "/"


def _host(text: str) -> network.Address:
    try:
        return ip_address("127.0.0.1" if text == "localhost" else text.strip("[]"))
    except ValueError:
        raise ArgumentTypeError(
            f"{text!r} is not an IP address such as 127.0.0.1, or 0.0.0.0 for the network"
        ) from None


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a port, which is a number up to 65535")
    return int(text)
