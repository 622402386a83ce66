"""A turn: everything that is waiting at one table, done under its lock, and the report of it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Final
from uuid import UUID

from table.live.protocol import Close, Sync, Wish
from table.models import Commit, Guest, Phase
from table.play import clock_jumps, commands, presence, public, rounds, stamps
from table.play.locked import LockedTable, Message
from table.play.refusals import Refusal, Unavailable

# A guest who gets no answer tries another process, and may since have changed their mind there.
TOO_LATE: Final = timedelta(seconds=6)
TOO_LATE_WITH_ANOTHER_SOCKET: Final = timedelta(seconds=2)


@dataclass(frozen=True, slots=True)
class Request:
    socket: UUID
    guest_id: int | None
    id: str
    wish: Wish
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


@dataclass(slots=True)
class Report:
    """What the sockets are to be told. It is sent only after the commit."""

    commits: list[Commit]
    """Everything since the revision that they had heard, from any process."""
    answers: list[tuple[Request, Refusal | None]]
    revision: int
    version: int
    wrote: bool
    wake_at: datetime | None
    closed: bool
    watchers: int
    seated: set[int]
    squeeze: Message | None
    dismissed: dict[int, Close] = field(default_factory=dict)
    snapshot: Message = field(default_factory=dict)
    snapshot_for: set[UUID] = field(default_factory=set)
    you: dict[int, Message] = field(default_factory=dict)

    def news(self) -> Message | None:
        """Its own commit for other processes, if their sockets need nothing from the database."""
        own = self.commits[-1]
        if self.closed or own.pk is None or own.everyone or own.reseated or own.dismissed:
            return None
        return {
            "messages": own.messages,
            "version": self.version,
            "watchers": self.watchers,
            "squeeze": self.squeeze,
        }

    def followed_by(self, news: Message) -> "Report":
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


def take_turn(
    table: LockedTable,
    lease_id: UUID,
    agenda: Agenda,
    sockets: dict[UUID, int | None],
    heard: int | None,
) -> Report:
    """`sockets` are all those open in this process, and `heard` is the revision that they know."""
    missed, caught_up = _missed(table, heard)
    table.round.fault = ""
    answers = _play(table, lease_id, agenda)
    came_or_went = agenda.arrivals or agenda.departures or agenda.roll_call
    if came_or_went or table.reseated or not caught_up or any(one.reseated for one in missed):
        presence.count_watchers(table)
    commit = table.save()
    commits = [*missed, commit] if commit else missed
    if not caught_up:
        # Their events would have a gap, but a socket that they shut out must still be shut out.
        commits = [Commit(messages="[]", dismissed=one.dismissed) for one in commits]
    round_, squeeze = table.round, public.squeeze(table)
    report = Report(
        commits=commits,
        answers=answers,
        revision=round_.revision,
        version=round_.version,
        wrote=commit is not None,
        wake_at=round_.wake_at,
        closed=round_.phase == Phase.CLOSED,
        watchers=round_.watchers,
        seated={stack.guest_id for stack in table.seats.values()},
        squeeze=squeeze and {"hand": round_.hand, **squeeze},
    )
    reseated = {guest_id for commit in report.commits for guest_id in commit.reseated}
    everyone = not caught_up or any(commit.everyone for commit in report.commits)
    syncing = {request.socket for request in agenda.requests if isinstance(request.wish, Sync)}
    if everyone or agenda.arrivals or syncing or reseated:
        report.snapshot_for = {
            socket
            for socket, guest_id in sockets.items()
            if everyone or socket in agenda.arrivals or socket in syncing or guest_id in reseated
        }
    if dismissed := {guest_id for commit in report.commits for guest_id in commit.dismissed}:
        banned = Guest.objects.filter(pk__in=dismissed, banned=True).values_list("pk", flat=True)
        report.dismissed = dict.fromkeys(dismissed, Close.GUEST_CHANGED)
        report.dismissed |= dict.fromkeys(banned, Close.BANNED)
    if report.snapshot_for:
        report.snapshot = public.snapshot(table)
        guest_ids = {guest_id for socket in report.snapshot_for if (guest_id := sockets[socket])}
        report.you = public.you(table, guest_ids)
    return report


def _play(
    table: LockedTable, lease_id: UUID, agenda: Agenda
) -> list[tuple[Request, Refusal | None]]:
    set_back = clock_jumps.mend(table)
    if agenda.arrivals:
        presence.arrive(table, lease_id, agenda.arrivals)
    # The table was left with every step taken, and a command takes those that it makes due.
    if set_back or agenda.arrivals or not agenda.requests or rounds.is_due(table):
        rounds.advance(table)
    answers = [(request, _refusal(table, request)) for request in agenda.requests]
    if agenda.departures or agenda.roll_call:
        presence.depart(table, lease_id, agenda.departures)
        stamps.forget_those_gone(table)
        rounds.advance(table)
    return answers


def _refusal(table: LockedTable, request: Request) -> Refusal | None:
    if isinstance(request.wish, Sync):
        return None
    if _is_too_late(table, request):
        return Unavailable()
    try:
        commands.perform(table, request.guest_id, request.wish)
    except Refusal as refusal:
        return refusal
    return None


def _is_too_late(table: LockedTable, request: Request) -> bool:
    age = table.now - (request.sent_at or table.now)
    return age > TOO_LATE or (
        age > TOO_LATE_WITH_ANOTHER_SOCKET
        and presence.has_another_socket(table, request.guest_id, request.socket)
    )


def _missed(table: LockedTable, heard: int | None) -> tuple[list[Commit], bool]:
    """The commits made elsewhere since `heard`, and whether all their events are there."""
    revision = table.round.revision
    if heard is None or heard == revision:
        return [], heard is not None
    missed = list(Commit.objects.filter(table=table.row, revision__gt=heard).order_by("revision"))
    return missed, len(missed) == revision - heard and all(commit.messages for commit in missed)
