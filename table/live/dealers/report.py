"""What a table's sockets are to be told of a batch. It is sent only after the commit."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeAlias
from uuid import UUID

from msgspec.structs import replace

from table.live.dealers.mail import Request
from table.live.wire.protocol import Close
from table.models import Commit
from table.play.public import parts
from table.play.public.messages import SharedSnapshot
from table.play.refusals import Refusal
from table.play.state import TableState

Answers: TypeAlias = list[tuple[Request, Refusal | None]]
News: TypeAlias = dict[str, Any]


@dataclass(slots=True)
class Report:
    commits: list[Commit]
    """Everything since the revision that they had heard, from any process."""
    answers: Answers
    revision: int
    version: int
    wrote: bool
    wake_at: datetime | None
    closed: bool
    watchers: int
    seated: set[int]
    squeeze: dict[str, Any] | None
    """The `hand`, `side` and `index` of the card that may be bent, and its guest's `tag`."""
    table: TableState | None = None
    """For the Dealer to keep for its next batch."""
    dismissed: dict[int, Close] = field(default_factory=dict)
    snapshot: SharedSnapshot | None = None
    snapshot_for: set[UUID] = field(default_factory=set)
    you: dict[int, parts.You] = field(default_factory=dict)
    secret_seats: dict[int, parts.Seat] = field(default_factory=dict)

    def own_snapshot(self, guest_id: int | None) -> SharedSnapshot | None:
        """For a guest whose bets the shared one hides."""
        if not (self.snapshot and (own := self.secret_seats.get(guest_id or 0))):
            return None
        seats = [own if seat.tag == guest_id else seat for seat in self.snapshot.seats]
        return replace(self.snapshot, seats=seats)

    def news(self) -> News | None:
        """Its own commit for other processes, if their sockets need nothing from the database."""
        own = self.commits[-1]
        if self.closed or not own.revision or own.everyone or own.reseated or own.dismissed:
            return None
        return {
            "messages": own.messages,
            "version": self.version,
            "watchers": self.watchers,
            "squeeze": self.squeeze,
        }

    def followed_by(self, news: News) -> "Report":
        """The report of the next revision, which another process made."""
        return Report(
            commits=[Commit(messages=news["messages"])],
            answers=[],
            revision=self.revision + 1,
            version=news["version"],
            wrote=False,
            wake_at=None,
            closed=False,
            watchers=news["watchers"],
            seated=self.seated,
            squeeze=news["squeeze"],
        )
