"""What passes between the supervisor and one worker, over a pair of datagram sockets.

Neither end ever waits for the other, which may be frozen.
"""

import socket
from collections.abc import Iterator
from typing import Final, TypeAlias

import msgspec

LONGEST_MESSAGE: Final = 65_536
PULSE_SECONDS: Final = 1.0


class Pulse(msgspec.Struct, tag=True, array_like=True):
    """From a worker's event loop, so that one whose loop is stuck falls silent."""

    leaving: bool


class Figures(msgspec.Struct, tag=True, array_like=True):
    report: bytes


class Roster(msgspec.Struct, tag=True, array_like=True):
    """The workers that take connections. It answers each pulse, and goes to all at a change."""

    edition: int
    workers: list[int]


Message: TypeAlias = Pulse | Figures | Roster
_decoder: Final = msgspec.msgpack.Decoder(Message | None)


class Line:
    """One end."""

    def __init__(self, end: socket.socket) -> None:
        self._end = end
        end.setblocking(False)

    def fileno(self) -> int:
        return self._end.fileno()

    def close(self) -> None:
        self._end.close()

    def send(self, what: Message | socket.socket) -> bool:
        """Whether there was room. A connection is then the line's, and is closed here."""
        try:
            if isinstance(what, socket.socket):
                socket.send_fds(self._end, [msgspec.msgpack.encode(None)], [what.fileno()])
                what.close()
            else:
                self._end.send(msgspec.msgpack.encode(what))
        except OSError:
            return False
        return True

    def receive(self) -> Iterator[Message | socket.socket]:
        """All that is waiting. The kernel drops a connection that we have no file left for."""
        while True:
            try:
                data, files, _, _ = socket.recv_fds(self._end, LONGEST_MESSAGE, 1)
            except OSError:  # Nothing is, or the other end has gone.
                return
            if files:
                connection = socket.socket(fileno=files[0])
                connection.setblocking(False)
                yield connection
            elif message := _decoder.decode(data):
                yield message


def pair() -> tuple[Line, Line]:
    one, other = socket.socketpair(type=socket.SOCK_DGRAM)
    return Line(one), Line(other)
