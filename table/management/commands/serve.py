"""`casino serve`: the whole house, in one process or in several that share a port."""

import asyncio
import secrets
import signal
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from socket import socket
from typing import Any, Final

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import CommandParser
from django.db import IntegrityError, connection, transaction
from django.urls import reverse

from casino import servers
from casino.assets import collecting
from casino.config import network, postgres_pool
from casino.config.environment import BadSetting
from casino.monitoring import metrics
from casino.servers.porter import Porter
from casino.startup import banner, house_key, preflight
from casino.startup.listening import listen
from casino.workers.supervisor import Supervisor
from casino.workers.worker import Inheritance, Worker
from table import addresses
from table.management.base import HouseCommand
from table.management.database import prepare
from table.models import Table
from table.play import pit
from table.play.pit import demo, floor
from table.rules.quoting import LONGEST_QUOTED, abridged, quoted

FIRST_TABLE: Final = "main"
ADMIN: Final = "admin"
# None that can be taken for another, since the password may be copied by eye.
PASSWORD_LETTERS: Final = "abcdefghjkmnpqrstuvwxyz23456789"
MOST_WORKERS: Final = 256


class Command(HouseCommand):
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
            "--paused",
            action="store_true",
            help="Pause every table before it can take a step, as after a restore.",
        )
        parser.add_argument(
            "--server",
            choices=servers.NAMES,
            default=servers.NAMES[0],
            help="Default: daphne. uvicorn needs the extra of that name.",
        )
        parser.add_argument(
            "--workers",
            type=_workers,
            default=1,
            metavar="N",
            help="Processes that share the port. More than one need PostgreSQL and Redis.",
        )
        parser.add_argument(
            "--metrics-port", type=_port, metavar="PORT", help="Serve Prometheus metrics here."
        )
        parser.add_argument(
            "--metrics-host",
            type=_host,
            default="127.0.0.1",
            metavar="HOST",
            help="The address for metrics, which ask for no password. Default: loopback only.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        _ignore_resizing()
        if inheritance := Inheritance.received():
            worker = Worker(inheritance)
            _deal(options, worker, worker.number, worker.report)
            return
        servers.require(options["server"])
        preflight.check(options["workers"])
        _raise_open_file_limit()
        prepare()
        _open_first_table()
        path = _featured_path(options["table"])
        collecting.collect(collecting.shelf())
        listener = listen(options["host"], options["port"])
        if options["paused"]:
            # With the port in hand, so that a start which fails pauses nobody's game.
            _pause_every_table()
        board = metrics.Board(options["workers"])
        self._welcome(options, path, listener.getsockname()[1], board)
        if options["workers"] == 1:
            _deal(options, listener, 1, board.post)
        else:
            most = min(postgres_pool.room() // postgres_pool.FEWEST, MOST_WORKERS)
            connection.close()
            Supervisor(listener, board, most).run()

    def _welcome(self, options: dict[str, Any], path: str, port: int, board: metrics.Board) -> None:
        host = options["host"]
        sites = [settings.PUBLIC_URL] if settings.PUBLIC_URL else network.sites(host, port)
        lines = banner.invitation(host, port, sites, path)
        if options["metrics_port"] is not None:
            bound = board.publish(options["metrics_host"], options["metrics_port"])
            lines += [f"  Metrics  {network.sites(options['metrics_host'], bound)[0]}/metrics"]
        addresses.remember(sites[0])
        # Last, so that no failure can come between making the password and showing it.
        password = _make_admin()
        admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
        lines += banner.account(admins.values_list("username", flat=True).first(), password)
        if night := demo.unrehearsed():
            tv = sites[0] + reverse("night_screen", args=[night.slug])
            lines += ["", "To watch a night of forty rehearsed in five minutes, open:", f"  {tv}"]
        if options["paused"]:
            lines += ["", "Every table is paused. Resume them on the floor, admin's first page."]
        place = "PostgreSQL" if connection.vendor == "postgresql" else settings.DATA_FOLDER
        what = "the server" if options["workers"] == 1 else f"all {options['workers']} workers"
        lines += ["", f"Data is kept in {place}. Ctrl-C stops {what}."]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _deal(
    options: dict[str, Any], listener: socket | Worker, number: int, report: Callable[[bytes], None]
) -> None:
    house_key.agree()
    # Slow, and of no use to `help` or a supervisor.
    from casino.asgi import application, knocks, process

    postgres_pool.adopt()
    if isinstance(listener, Worker):
        listener.regroup = process.regroup
    tasks = []  # The loop keeps only a weak reference.

    def started() -> None:
        process.start()
        scraped = options["metrics_port"] is not None
        reporting = metrics.keep_reporting(number, process.vitals, report, again=scraped)
        tasks.append(asyncio.create_task(reporting))

    # Windows' loops cannot watch a listener for us, or have no room to spare.
    door = listener if servers.MOST_SELECTED else Porter(listener, knocks)
    servers.run(options["server"], application, door, started=started, stopping=process.drain)
    postgres_pool.close()


def _ignore_resizing() -> None:
    """These add and take away a worker. They would freeze any process but a supervisor."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)


def _raise_open_file_limit() -> None:
    """Each socket is an open file, and a shell's usual limit is 1,024, or 256 on a Mac."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS claims that there is no hard limit, and then refuses more than this.
        most = max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _open_first_table() -> None:
    """A database without an account has never been served, though it may have tables."""
    if not (User.objects.exists() and Table.objects.exists()):
        with suppress(ValidationError, IntegrityError):  # It is open already.
            pit.open_table(Table(slug=FIRST_TABLE))


def _pause_every_table() -> None:
    for table_id in Table.objects.values_list("pk", flat=True):
        floor.pause_as_found(pit.Order("casino serve --paused"), table_id)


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
        raise BadSetting(f"--table {abridged(slug, LONGEST_QUOTED)} is not an open table.")
    table = table or tables.first()
    return table.get_absolute_url() if table else "/"


def _host(text: str) -> network.Address:
    try:
        return ip_address("127.0.0.1" if text == "localhost" else text.strip("[]"))
    except ValueError:
        raise ArgumentTypeError(
            f"{quoted(text)} is not an IP address such as 127.0.0.1, or 0.0.0.0 for the network"
        ) from None


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"{quoted(text)} is not a port, which is a number up to 65535")
    return int(text)


def _workers(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_WORKERS):
        raise ArgumentTypeError(
            f"{quoted(text)} is not a number of workers from 1 to {MOST_WORKERS}"
        )
    return int(text)
