"""One commit of one process, with a batch for each of several tables, as its Writer makes it."""

from contextlib import nullcontext, suppress
from functools import partial

from django.db import IntegrityError, transaction

from table.live.dealers import database
from table.play.nights import night_queue
from table.play.store.undoing import TransactionLost
from tests.simulation.model.promises import Promise
from tests.simulation.store import Crash, failing_after

# Talk is said again, and a place in the queue may be lost as soon as it is given.
REPEATS_COUNT = ("chat", "react", "queue")
ALONE = Promise.ALONE


class Tick:
    def __init__(self, evening, desks, *, chore=False):
        """With `chore`, the night's queues are served somewhere among the batches."""
        self.evening, self.desks, self.chore = evening, desks, chore
        self.happened, self.before = evening.happened, evening.rows.rounds
        # The desks whose table another job may change: a guest who sits is stood up elsewhere.
        sitting = [desk for desk in desks if evening.night and desk.is_asked("sit")]
        self.meddlers = {*sitting, *[None] * chore}
        self.reports, self.failures = {}, {}

    def roll_back(self, statements):
        """It fails after so many statements or, if it needs no more, at the commit."""
        self.evening.note("a tick of", self.desks, "is undone within", statements, "statements")
        with suppress(Crash, TransactionLost), transaction.atomic(), failing_after(statements):
            self._decide()
            raise Crash
        self.evening.check_unchanged("A tick that was rolled back")

    def commit(self, *, lost=False):
        """If it is `lost`, the process never learns that it committed."""
        self._commit(nullcontext())
        for error in self.failures.values():
            raise error
        self._conclude(lost=lost)

    def commit_with_a_spoilt_row(self, desk, kind):
        """Whichever job writes a row of that kind for that desk's table must fail, and no other."""
        self.evening.note("no row of", kind, "can be written for table", desk.table)
        self._commit(self.evening.store.spoilt(desk.table, kind))
        for owner, error in self.failures.items():
            own_fault = isinstance(error, IntegrityError) and owner in (desk, *self.meddlers)
            ALONE.require(own_fault, f"With {desk} spoilt, {owner} failed:", repr(error))
        self._conclude()

    def commit_with_a_failing_statement(self, statements):
        self.evening.note("the database fails once, within", statements, "statements")
        try:
            self._commit(failing_after(statements))
        except TransactionLost:
            self.evening.check_unchanged("A tick whose transaction was lost")
            self.evening.apologise(*self.desks)
            return
        errors = list(map(type, self.failures.values()))
        ALONE.require(errors in ([], [Crash]), "One statement failed, and so did", self.failures)
        self._conclude()

    def _decide(self):
        evening = self.evening
        jobs = [(desk, desk.batch()) for desk in self.desks]
        if self.chore:
            serve = partial(night_queue.serve, evening.night.pk, evening.clock, evening.chance)
            jobs.insert(evening.luck.randint(0, len(jobs)), (None, serve))
        outcomes = database.do_together([job for _, job in jobs])
        for (desk, _), outcome in zip(jobs, outcomes, strict=True):
            if isinstance(outcome, Exception):
                self.failures[desk] = outcome
            elif desk:
                self.reports[desk] = outcome

    def _commit(self, trouble):
        self.evening.note("a tick of", self.desks, *["and the night's queues"] * self.chore)
        self.quiet = set(filter(self._only_commands_are_due, self.desks))
        self.kept = {desk: desk.kept_revision for desk in self.desks}
        with transaction.atomic(), trouble:
            self._decide()

    def _conclude(self, *, lost=False):
        evening, rows = self.evening, self.evening.store.read()
        answers = {desk.table: self._answers(desk) for desk in self.reports}
        self._count()
        # A later job has changed their tables again, so their sockets are left a little behind.
        behind = {
            desk
            for desk, report in self.reports.items()
            if report.revision < rows.rounds[desk.table].revision and self.meddlers - {desk}
        }
        listeners = {} if lost else {desk: list(desk.sockets.values()) for desk in self.reports}
        notes = {desk: self.reports[desk].news() for desk in listeners if self.reports[desk].wrote}
        for desk in listeners:
            evening.deliver(desk, self.reports[desk])
        early = {
            (desk.table, self.reports[desk].revision): listeners.pop(desk)
            for desk in behind & listeners.keys()
        }
        accepted, process = evening.just_accepted, self.desks[0].process
        evening.check(answers, early, by=process, rows=rows)
        for desk in self.reports:
            self._check_harmless(desk, answers[desk.table], accepted)
            self._check_report(desk, behind=desk in behind)
        for desk, sockets in listeners.items():
            evening.model.tables[desk.table].check_sockets(sockets)
            if notes.get(desk):
                evening.relay(desk, notes[desk])
        self._see_to_failures()
        for desk in self.desks:
            if desk in behind and not lost:
                self.happened["reports overtaken within their tick"] += 1
                evening.decide_next(desk)

    def _answers(self, desk):
        """Each as its guest, its command and its refusal's code."""
        report = self.reports[desk]
        asked = desk.in_hand.requests
        Promise.COMMANDS.same([request for request, _ in report.answers], asked, "What is answered")
        answers = [
            (request.guest_id, self.evening.commands.pop(request.id), refusal and refusal.code)
            for request, refusal in report.answers
        ]
        if answers:
            self.evening.note(desk, "answers:", *(code or "ok" for *_, code in answers))
        for _, command, code in answers:
            self.happened[f"refused: {code}" if code else f"ok: {command['type']}"] += 1
        return answers

    @property
    def many(self):
        """Whether several tables had something to write."""
        return sum(report.wrote for report in self.reports.values()) > 1

    def _count(self):
        evening, happened = self.evening, self.happened
        happened["ticks"] += 1
        happened["ticks that wrote many tables"] += self.many
        for desk, report in self.reports.items():
            before, kept = self.before[desk.table].revision, self.kept[desk]
            happened["batches"] += 1
            happened["batches after another's commit"] += desk.room.revision != before
            if kept == before and report.revision - report.wrote > before:
                happened["stale tables: changed earlier in the same tick"] += 1
            elif kept not in (None, before):
                by = evening.changed_by[desk.table]
                who = "this process" if by is desk.process else by
                who = who if isinstance(who, str) else "the other process"
                happened[f"stale tables: changed by {who}"] += 1
            if report.wrote and report.answers:
                rivals = [other for other in evening.desks(desk.table) if other.agenda.requests]
                happened["commands waiting in two processes at one table"] += bool(rivals)

    def _check_report(self, desk, *, behind):
        evening, report = self.evening, self.reports[desk]
        stored = evening.rows.rounds[desk.table]
        if not behind:
            Promise.VERSIONS.same(report.version, stored.version, "The Dealer's version")
            Promise.PROGRESS.same(report.wake_at, stored.wake_at, "The Dealer's alarm")
        evening.turned_at[desk.table] = evening.clock.now
        evening.model.tables[desk.table].check_deadline(stored.wake_at, evening.clock.now)

    def _see_to_failures(self):
        if not self.failures:
            return
        stood = any(report.wrote for report in self.reports.values())
        self.happened["tables that failed while others stood"] += stood
        for desk, error in self.failures.items():
            self.evening.note(desk or "the chore", "fails:", repr(error))
            if desk and not self.meddlers - {desk}:
                before, after = self.before[desk.table], self.evening.rows.rounds[desk.table]
                ALONE.same(after._asdict(), before._asdict(), "A batch that failed left a mark:")
        self.evening.apologise(*filter(None, self.failures))

    def _only_commands_are_due(self, desk):
        agenda, stored, now = desk.agenda, self.before[desk.table], self.evening.clock.now
        return not (
            agenda.arrivals
            or agenda.departures
            or agenda.roll_call
            or self.meddlers - {desk}
            or desk.room.revision != stored.revision
            or (stored.wake_at and stored.wake_at <= now)
            or now < self.evening.turned_at[desk.table]
        )

    def _check_harmless(self, desk, answers, accepted):
        evening, table = self.evening, desk.table
        refused, repeated = all(code for *_, code in answers), accepted == (table, answers)
        harmless = refused or (repeated and answers[0][1]["type"] not in REPEATS_COUNT)
        if answers and harmless and desk in self.quiet:
            self.happened["harmless refusals" if refused else "harmless repeats"] += 1
            revisions = evening.rows.rounds[table].revision, self.before[table].revision
            Promise.COMMANDS.same(*revisions, "The revision")
        if len(answers) == 1 and not refused and not self.meddlers - {desk}:
            evening.just_accepted = table, answers
