"""A batch: all the mail that is waiting at one table, decided under its lock."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import Final
from uuid import UUID

import msgspec

from table.live.dealers.mail import Agenda, Request
from table.live.dealers.report import Answers, Report
from table.live.wire import limits
from table.live.wire.protocol import Close, Sync
from table.models import Commit, Guest, Phase
from table.play import commands, show
from table.play.hand import deadlines, steps
from table.play.refusals import Refusal, Unavailable
from table.play.seats import attendees, presence, stamps
from table.play.state import SYSTEM_CHANCE, Clock, TableState
from table.play.store import flushing, rows
from table.play.store.transaction import Store

SYSTEM_CLOCK: Final = partial(datetime.now, UTC)
MISSED: Final = "table_commit WHERE table_id = %s AND revision > %s ORDER BY revision"


@dataclass(slots=True)
class Batch:
    table_id: int
    lease_id: UUID
    agenda: Agenda
    sockets: dict[UUID, int | None]
    """All that are open in this process, each with its guest."""
    heard: int | None
    """The revision that they know."""
    kept: TableState | None = None
    """The table from the last report, if that was committed."""
    clock: Clock = SYSTEM_CLOCK
    chance: Random = SYSTEM_CHANCE

    def decide(self, store: Store) -> Report:
        # It is about to be changed, so a second attempt must read the table afresh.
        kept, self.kept = self.kept, None
        with store.deciding(self.table_id, self.clock, self.chance, kept=kept) as table:
            missed, caught_up = _missed(table, self.heard)
            table.round.fault = ""
            answers = self._play(table)
            came_or_went = self.agenda.arrivals or self.agenda.departures or self.agenda.roll_call
            reseated = table.reseated or any(commit.reseated for commit in missed)
            if came_or_went or reseated or not caught_up:
                presence.count_watchers(table)
            own = flushing.conclude(table)
            flushing.forget_news(table)
            commits = [*missed, own] if own else missed
            if not caught_up:
                # Their events would have a gap, but a socket that they shut out must still go.
                commits = [Commit(messages="[]", dismissed=one.dismissed) for one in commits]
            report = _report(table, commits, answers, wrote=own is not None)
            self._add_snapshots(table, report, everyone=not caught_up)
        return report

    def _play(self, table: TableState) -> Answers:
        agenda = self.agenda
        # The store reads a table afresh if the clock has gone back.
        set_back = table.read_at == table.now and deadlines.mend(table)
        if agenda.arrivals:
            presence.arrive(table, self.lease_id, agenda.arrivals)
        # The table was left with every step taken, and a command takes those that it makes due.
        if set_back or agenda.arrivals or not agenda.requests or steps.is_due(table):
            steps.advance(table)
        too_late = _too_late(table, agenda.requests)
        answers = [
            (request, _perform(table, request, too_late=late))
            for request, late in zip(agenda.requests, too_late, strict=True)
        ]
        if agenda.departures or agenda.roll_call:
            presence.depart(table, self.lease_id, agenda.departures)
            stamps.forget_those_gone(table)
            steps.advance(table)
        return answers

    def _add_snapshots(self, table: TableState, report: Report, *, everyone: bool) -> None:
        everyone = everyone or any(commit.everyone for commit in report.commits)
        reseated = {guest_id for commit in report.commits for guest_id in commit.reseated}
        syncing = {one.socket for one in self.agenda.requests if isinstance(one.command, Sync)}
        asking = syncing | self.agenda.arrivals.keys()
        if everyone or reseated or asking:
            report.snapshot_for = {
                socket
                for socket, guest_id in self.sockets.items()
                if everyone or socket in asking or guest_id in reseated
            }
        if report.snapshot_for:
            report.snapshot = show.snapshot(table)
            guest_ids = {tag for socket in report.snapshot_for if (tag := self.sockets[socket])}
            report.you = show.you(table, guest_ids)
            report.secret_seats = show.secret_seats(table)


def _perform(table: TableState, request: Request, *, too_late: bool) -> Refusal | None:
    """Returns the refusal, if there is one."""
    if isinstance(request.command, Sync):
        return None
    if too_late:
        return Unavailable()
    try:
        commands.perform(table, request.guest_id, request.command)
    except Refusal as refusal:
        return refusal
    return None


def _too_late(table: TableState, requests: list[Request]) -> list[bool]:
    """By one query at most. With one each, a process that is behind would never catch up."""
    ages = [(table.now - (one.sent_at or table.now)).total_seconds() for one in requests]
    briefly = limits.COMMAND_WAITS_WITH_ANOTHER_SOCKET_SECONDS
    if max(ages, default=0) <= briefly:
        return [False] * len(requests)
    sockets = presence.sockets_of(table, {one.guest_id for one in requests if one.guest_id})
    return [
        age > limits.COMMAND_WAITS_SECONDS
        or (age > briefly and bool(sockets.get(one.guest_id, set()) - {one.socket}))
        for one, age in zip(requests, ages, strict=True)
    ]


def _missed(table: TableState, heard: int | None) -> tuple[list[Commit], bool]:
    """The commits made elsewhere since `heard`, and whether all their events are there."""
    revision = table.round.revision
    if heard is None or heard == revision:
        return [], heard is not None
    missed = [commit for [commit] in rows.load((Commit,), MISSED, table.row.pk, heard)]
    return missed, len(missed) == revision - heard and all(commit.messages for commit in missed)


def _report(table: TableState, commits: list[Commit], answers: Answers, *, wrote: bool) -> Report:
    round_, held = table.round, show.held_card(table)
    report = Report(
        commits=commits,
        answers=answers,
        revision=round_.revision,
        version=round_.version,
        wrote=wrote,
        wake_at=round_.wake_at,
        closed=round_.phase == Phase.CLOSED,
        watchers=round_.watchers,
        seated={stack.guest_id for stack in table.seats.values()},
        squeeze={"hand": round_.hand, **msgspec.to_builtins(held)} if held else None,
        table=table,
    )
    if dismissed := {guest_id for commit in commits for guest_id in commit.dismissed}:
        banned = Guest.objects.filter(pk__in=dismissed, banned=True).values_list("pk", flat=True)
        removed = attendees.removed_among(table, dismissed)
        report.dismissed = dict.fromkeys(dismissed, Close.GUEST_CHANGED)
        report.dismissed |= dict.fromkeys([*banned, *removed], Close.BANNED)
    return report
