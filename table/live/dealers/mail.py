"""What waits for a table's Dealer."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from table.live.wire.protocol import Sync
from table.play.commands import AnyCommand


@dataclass(frozen=True, slots=True)
class Request:
    socket: UUID
    guest_id: int | None
    id: str
    command: AnyCommand | Sync
    sent_at: datetime | None = None
    """The earliest that it can have reached this process."""


@dataclass(slots=True)
class Agenda:
    """What is waiting. Arrivals come first and departures last, round the requests."""

    arrivals: dict[UUID, int | None] = field(default_factory=dict)
    requests: list[Request] = field(default_factory=list)
    departures: set[UUID] = field(default_factory=set)
    roll_call: bool = False
    """Look for the sockets of processes that have died."""
