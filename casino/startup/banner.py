"""What `serve` tells the host as it starts."""

import os
import shlex
import subprocess
import sys
from io import StringIO
from pathlib import Path

import segno
from django.conf import settings
from django.core.management.color import supports_color
from django.utils.termcolors import colorize

from casino.config.network import Address
from table.addresses import is_local


def invitation(host: Address, port: int, sites: list[str], path: str) -> list[str]:
    """Who can reach the server, and where. `sites` begins with the one that guests should use."""
    best, *others = sites
    if host.is_loopback:
        lines = [f"Listening on loopback only ({host}, port {port})."]
    else:
        lines = [f"Listening on the network ({host}, port {port}): anyone on it can join."]
    if not is_local(best):
        lines += ["", *_qr_code(best + path)]
    elif host.is_loopback:
        lines += ["For phones on this network, add --host 0.0.0.0; behind a tunnel, --public-url."]
    else:
        lines += ["This machine is on no network yet. Join one, then start again."]
    lines += ["", f"  Table  {best}{path}"]
    for site in others:
        lines += [f"     or  {site}{path}" + ("  (this machine only)" if is_local(site) else "")]
    # Over loopback, the password does not cross the network in the clear.
    return [*lines, f"  Admin  {next(filter(is_local, sites), best)}/admin/"]


def account(name: str | None, password: str | None) -> list[str]:
    if name is None:
        return ["", "There is no admin account. To make one:", *_command("createsuperuser")]
    lines = []
    if password:
        lines += ["", f"  Admin name      {name}", f"  Admin password  {password}"]
        lines += ["  Keep it: it is shown only this once."]
    return [*lines, "", "To reset the admin password:", *_command("changepassword", name)]


def _command(*arguments: str) -> list[str]:
    """A `casino` command that works in another terminal, whatever its folder and PATH."""
    program = Path(sys.argv[0]).absolute()
    words = [*([sys.executable] if program.suffix == ".py" else []), str(program), *arguments]
    needed = [name for name in ("CASINO_DATA", "DATABASE_URL") if os.environ.get(name)]
    if os.name == "nt":
        line = subprocess.list2cmdline(words)
    elif "CASINO_DATA" in needed:
        needed.remove("CASINO_DATA")
        line = f"CASINO_DATA={shlex.quote(str(settings.DATA_FOLDER))} {shlex.join(words)}"
    else:
        line = shlex.join(words)
    return [f"  {line}", *(f"  (with {name} set as it is here)" for name in needed)]


def _qr_code(link: str) -> list[str]:
    drawing = StringIO()
    segno.make(link, micro=False).terminal(drawing, border=2, compact=True)
    try:
        drawing.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return ["This output cannot show a QR code. The table's Invite button has one."]
    rows = drawing.getvalue().splitlines()
    # The blocks are the code's light parts, so a light terminal would show its negative.
    if supports_color():
        rows = [colorize(row, fg="white", bg="black") for row in rows]
    return [f"  {row}" for row in rows]
