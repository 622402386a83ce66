"""Daphne, on one address, until it is told to stop."""

import asyncio
import errno
import logging
import math
from collections.abc import Callable
from typing import Any, Final

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop

from casino.environment import BadSetting
from casino.network import Address

PING_SECONDS: Final = 15
PONG_SECONDS: Final = 20
STOP_SECONDS: Final = 5


class _Daphne(Server):  # type: ignore[misc]
    error: OSError | None = None

    def listen_error(self, failure: Any) -> None:
        """Daphne's own logs the failure, and `run` then returns as if all were well."""
        self.error = failure.value.socketError
        self.stop()


def run(
    application: Any,
    host: Address,
    port: int,
    *,
    listening: Callable[[int], None],
    running: Callable[[], None],
) -> None:
    """Calls `listening` with the port once that is ours, and then `running` on the event loop."""

    def ready() -> None:
        # Daphne's own ping spares any peer that talks, even one that never reads and so fills
        # our memory. Autobahn's does not.
        server.ws_factory.setProtocolOptions(
            autoPingInterval=PING_SECONDS, autoPingRestartOnAnyTraffic=False
        )
        listening(server.listening_addresses[0][1])
        twisted_loop.call_soon(running)

    server = _Daphne(
        application,
        build_endpoint_description_strings(str(host), port),
        ping_interval=math.inf,
        ping_timeout=PONG_SECONDS,
        ready_callable=ready,
    )
    server.run()
    if server.error:
        raise BadSetting(_cannot_listen(host, port, server.error))
    twisted_loop.run_until_complete(_end_tasks())


async def _end_tasks() -> None:
    """Whatever was acknowledged is already committed, so nothing needs to be finished."""
    logging.disable()  # Libraries report being cut short as a fault.
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    if tasks:
        await asyncio.wait(tasks, timeout=STOP_SECONDS)


def _cannot_listen(host: Address, port: int, error: OSError) -> str:
    match error.errno:
        case errno.EADDRINUSE:
            return f"Port {port} is already in use. Stop what is using it, or give another --port."
        case errno.EADDRNOTAVAIL:
            return f"{host} is not an address of this machine. --host 0.0.0.0 listens on them all."
    return f"Cannot listen on {host} port {port}: {error.strerror}. Give another --port or --host."
