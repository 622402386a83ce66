"""One seed's tables, processes and clock. Every transaction goes through here, to the model."""

import json
from collections import Counter, deque
from contextlib import nullcontext, suppress
from datetime import timedelta
from functools import partial
from itertools import count
from random import Random
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction

from table.live import protocol
from table.live.mail import Request
from table.models import Night, Table
from table.play import pit
from table.play.house import guests
from table.play.seats import presence
from table.play.store.undoing import TransactionLost
from table.rules.amounts import CHIP
from table.rules.cards import DECK
from tests.rig.felt import Clock
from tests.rig.keeper import stored_snapshot
from tests.simulation.model.house import House
from tests.simulation.model.promises import Promise
from tests.simulation.process import Process
from tests.simulation.store import Crash, failing_after

# The host's settings, and the values that each may take.
SETTINGS = {
    "minimum": (1, 5, 10),
    "maximum": (10, 50, 500),
    "betting_seconds": (1, 5, 20),
    "pace": (0, 0.5, 1),
    "squeeze": ("holder", "largest", "off"),
    "game": ("standard", "standard", "no_commission", "ez"),
    "commission_boxes": (True, False),
    "side_bets": (
        [],
        ["big", "small", "either_pair", "player_bonus", "banker_bonus"],
        ["dragon_7", "panda_8", "lucky_6", "perfect_pair"],
    ),
    "company_allowed": (True, True, False),
    "fresh_stacks": (True, True, True, False),
    "locked": (False, False, False, True),
}
# Talk is said again, and a place in the queue may be lost as soon as it is given.
REPEATS_COUNT = ("chat", "react", "queue")
RENEW_EVERY = timedelta(seconds=3)


class Evening:
    def __init__(self, seed, store, loop):
        self.luck, self.chance, self.clock = Random(seed), Random(f"house {seed}"), Clock()
        self.store, self.step, self.happened, self.diary = store, 0, Counter(), deque(maxlen=25)
        self.seed, self.loop, self._ids = seed, loop, map(str, count())
        # The next steps, where one leads straight to others.
        self.coming = deque()
        self.night, self.tables, self.guests, self.last_speaker = None, [], {}, None
        self._commands, self._just_accepted, self._turned_at = {}, None, {}
        # The share of transactions after which a snapshot is read afresh, besides sockets' own.
        self.scrutiny = 1 if seed % 20 == 2 else 0.01
        # How evenly the processes share the work, and how soon a Dealer reads its mail.
        self.second_share = self.luck.choice([0.05, 0.05, 0.15, 0.5])
        self.eagerness = self.luck.choice([0.2, 0.2, 0.5, 0.9])

    def open(self):
        luck = self.luck
        stack = luck.choice([12, 60, 1000])
        if self.seed % 3 == 1:
            self.night = Night.objects.create(
                slug="night", name="Night", stack=stack, opened_at=self.clock()
            )
        settings = {name: luck.choice(values) for name, values in SETTINGS.items()}
        settings["commission_boxes"] &= settings["game"] == "standard"
        settings.update(stack=stack, night=self.night, locked=False)
        for number in range(2 if self.night else 1):
            cards = luck.choices(DECK, k=luck.choice([0, 0, 0, 3, 40]))
            row = Table(slug=f"table-{number}", **settings)
            self.tables.append(pit.open_table(row, cards, self.clock, self.chance).pk)
        self.rows = self.store.read()
        self.model = House({pk: self.snapshot(pk) for pk in self.tables}, stack * CHIP)
        self.model.note_shoes(self.rows)
        self.processes = [self.new_process("A"), self.new_process("B")]
        for _ in range(luck.choice([2, 3, 5, 7, 13])):
            self.welcome()

    def welcome(self):
        guest, _ = guests.welcome(self.luck.choice(["Mei", "Omar", "Ana", "Kofi", "Yuki", "Lev"]))
        self.guests[guest.pk] = guest
        self.model.welcome(guest.pk, guest.key)

    def new_process(self, name):
        return Process(name, self.uuid(), self.tables, self.clock, self.chance)

    def uuid(self):
        return UUID(int=self.luck.getrandbits(128))

    def note(self, *words):
        self.diary.append((self.step, self.clock.now, words))

    def view(self, table):
        return self.model.tables[table].view

    def running(self):
        return [process for process in self.processes if process.frozen_until <= self.step]

    def desks(self, table):
        return [process.desks[table] for process in self.running()]

    def desk(self, table=None):
        """In either process, unless it is frozen."""
        desks = self.desks(table or self.luck.choice(self.tables))
        return desks[-1] if self.luck.random() < self.second_share else desks[0]

    def sockets(self, table):
        """Those that can send commands."""
        return [s for desk in self.desks(table) for s in desk.sockets.values() if s.view]

    def snapshot(self, table):
        return stored_snapshot(table, self.clock)

    def post(self, socket, command):
        self.note("guest", socket.guest_id, "sends to", socket.desk, command)
        id_, decoded = protocol.decode(json.dumps({**command, "id": next(self._ids)}))
        self._commands[id_] = command
        socket.sent.append(command)
        socket.unanswered += 1
        self.last_speaker = socket
        socket.desk.agenda.requests.append(Request(socket.id, socket.guest_id, id_, decoded))

    def renew_leases(self):
        now = self.clock.now
        for process in self.running():
            if not process.renewed_at or abs(now - process.renewed_at) >= RENEW_EVERY:
                presence.renew(process.lease, now)
                process.renewed_at = now

    def turn_next(self, desk):
        self.coming.append(partial(self.turn, desk))

    def turn(self, desk):
        self.deliver(desk, self.commit(desk))

    def roll_back(self, desk, statements):
        """A turn that fails after so many statements or, if it needs no more, at the commit."""
        self.note(desk, "fails before its commit, within", statements, "statements")
        with suppress(Crash, TransactionLost), transaction.atomic(), failing_after(statements):
            desk.take_turn()
            raise Crash
        self.check_unchanged("A turn that was rolled back")

    def commit(self, desk):
        self.note(desk, "takes a turn")
        table, agenda, before = desk.table, desk.agenda, self.rows.rounds[desk.table]
        quiet, accepted = self._only_commands_are_due(desk), self._just_accepted
        with transaction.atomic():
            report = desk.take_turn()
        Promise.COMMANDS.same([r for r, _ in report.answers], agenda.requests, "What is answered")
        answers = [
            (request.guest_id, self._commands.pop(request.id), refusal and refusal.code)
            for request, refusal in report.answers
        ]
        if answers:
            self.note("answers:", *(code or "ok" for *_, code in answers))
        self.happened.update(
            f"refused: {code}" if code else f"ok: {command['type']}" for _, command, code in answers
        )
        self.happened["turns"] += 1
        self.happened["turns after another's commit"] += desk.room.revision != before.revision
        self.check(table, answers)
        stored = self.rows.rounds[table]
        Promise.VERSIONS.same(report.version, stored.version, "The Dealer's version")
        if answers and quiet:
            self._check_harmless(table, answers, before.revision, accepted)
        self._turned_at[table] = self.clock.now
        if len(answers) == 1 and not answers[0][2]:
            self._just_accepted = table, answers
        Promise.PROGRESS.same(report.wake_at, stored.wake_at, "The Dealer's alarm")
        self.model.tables[table].check_deadline(stored.wake_at, self.clock.now)
        return report

    def deliver(self, desk, report):
        sockets = list(desk.sockets.values())
        self.happened["snapshots"] += len(report.snapshot_for)
        self.happened["gaps mended by a snapshot"] += any(
            not commit.revision for commit in report.commits if desk.room.revision
        )
        self.loop.run_until_complete(desk.report(report))
        self.model.tables[desk.table].check_sockets(sockets)

    def apologise(self, desk):
        self.loop.run_until_complete(desk.apologise())

    def order(self, action, *arguments, then=None, **options):
        """A host's form, which may meet a failing database, or be sent twice.

        `then` tells the model what it means, if it is carried out.
        """
        order = pit.Order("boss", "a reason", self.uuid(), self.clock, self.chance)
        name = action.__name__

        def attempt(trouble):
            self.note("the host:", name, *arguments, options or "")
            try:
                with trouble:
                    action(order, *arguments, **options)
            except (ValidationError, Crash) as error:
                self.note("not done:", repr(error))
                self.happened[f"host: {'crashed' if type(error) is Crash else 'refused'}"] += 1
                self.check_unchanged(f"A `{name}` that was not carried out")
                return False
            return True

        failing = self.luck.random() < 0.1
        if attempt(failing_after(self.luck.randrange(25)) if failing else nullcontext()):
            self.happened[f"host: {name}"] += 1
            if then:
                then()
            logged = self.rows.actions
            self.check()
            if logged != self.rows.actions and self.luck.random() < 0.15:
                self.happened["host: sent twice"] += 1
                if attempt(nullcontext()):
                    self.check_unchanged(f"A `{name}` that was sent twice")

    def check(self, at=None, answers=()):
        self.rows, self._just_accepted = self.store.read(), None
        self.model.check(self.rows, self.clock.now, at, answers)
        for pk, *_ in self.rows.commits:
            self._turned_at[pk] = max(self._turned_at.get(pk, self.clock.now), self.clock.now)
        self.happened["wagers"] += len(self.rows.wagers)
        self.happened.update(f"ledger: {kind}" for _, _, kind, *_ in self.rows.entries)
        look = self.luck.random() < self.scrutiny
        for pk, table in self.model.tables.items():
            if table.snapshot_owed or (look and table.unread):
                self.happened["snapshots"] += 1
                table.check_snapshot(self.snapshot(pk))

    def check_unchanged(self, what):
        before = self.rows._replace(commits=[], entries=[], wagers=[], shoes=None)
        self.check()
        after = self.rows._replace(shoes=None)
        Promise.COMMANDS.same(after._asdict(), before._asdict(), f"{what} left a mark:")

    def _only_commands_are_due(self, desk):
        agenda, stored, now = desk.agenda, self.rows.rounds[desk.table], self.clock.now
        return not (
            agenda.arrivals
            or agenda.departures
            or agenda.roll_call
            or desk.room.revision != stored.revision
            or (stored.wake_at and stored.wake_at <= now)
            or now < self._turned_at[desk.table]
        )

    def _check_harmless(self, table, answers, revision, accepted):
        refused, repeated = all(code for *_, code in answers), accepted == (table, answers)
        if refused or (repeated and answers[0][1]["type"] not in REPEATS_COUNT):
            self.happened["harmless refusals" if refused else "harmless repeats"] += 1
            Promise.COMMANDS.same(self.rows.rounds[table].revision, revision, "The revision")
