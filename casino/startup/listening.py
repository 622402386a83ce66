"""The port, opened once, so that any number of workers can share it."""

import errno
import socket
from typing import Final

from casino.config.environment import BadSetting
from casino.config.network import Address

# A whole house reconnects at once after a restart.
BACKLOG: Final = 2048


def listen(host: Address, port: int) -> socket.socket:
    family = socket.AF_INET if host.version == 4 else socket.AF_INET6
    both = host.version == 6 and host.is_unspecified
    try:
        return socket.create_server(
            (str(host), port), family=family, backlog=BACKLOG, dualstack_ipv6=both
        )
    except OSError as error:
        raise BadSetting(_cannot_listen(host, port, error)) from None


def _cannot_listen(host: Address, port: int, error: OSError) -> str:
    match error.errno:
        case errno.EADDRINUSE:
            return f"Port {port} is already in use. Stop what is using it, or give another --port."
        case errno.EADDRNOTAVAIL:
            return f"{host} is not an address of this machine. --host 0.0.0.0 listens on them all."
    return f"Cannot listen on {host} port {port}: {error.strerror}. Give another --port or --host."
