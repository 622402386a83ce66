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

from table.live.dealers.mail import Request
from table.live.wire import protocol
from table.models import Night, Table
from table.play import pit
from table.play.house import guests
from table.play.seats import presence
from table.rules.amounts import CHIP
from table.rules.cards import DECK
from tests.rig.felt import Clock
from tests.rig.keeper import stored_snapshot
from tests.simulation import standings
from tests.simulation.model.house import House
from tests.simulation.model.promises import Promise
from tests.simulation.process import Process
from tests.simulation.store import Crash, failing_after
from tests.simulation.tick import Tick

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
RENEW_EVERY = timedelta(seconds=3)


def is_a_night(seed):
    return seed % 3 == 1


def has_finals(seed):
    return is_a_night(seed) and seed % 9 != 4


def is_opened_by_guests(seed):
    return seed % 4 == 0


def closes_when_empty(seed):
    return is_opened_by_guests(seed) and not is_a_night(seed)


class Evening:
    def __init__(self, seed, store, loop):
        self.luck, self.chance, self.clock = Random(seed), Random(f"house {seed}"), Clock()
        self.store, self.step, self.happened, self.diary = store, 0, Counter(), deque(maxlen=25)
        self.seed, self.loop, self._ids = seed, loop, map(str, count())
        # The next steps, where one leads straight to others.
        self.coming = deque()
        self.night, self.tables, self.guests, self.last_speaker = None, [], {}, None
        self.commands, self.just_accepted, self.turned_at, self.changed_by = {}, None, {}, {}
        # The tournament's standings as they were last checked.
        self.has_finals, self.standings = has_finals(seed), None
        # More guests than seats, which makes every hand slow to play.
        self.crowded = seed % 5 == 4
        # The share of transactions after which a snapshot is read afresh, besides sockets' own.
        self.scrutiny = 1 if seed % 20 == 2 else 0.01
        # How evenly the processes share the work, and how soon a Dealer reads its mail.
        self.second_share = self.luck.choice([0.05, 0.05, 0.15, 0.5])
        self.eagerness = self.luck.choice([0.2, 0.2, 0.5, 0.9])
        # The share of commits that the other process hears of by a note.
        self.relayed = self.luck.choice([0, 0.5, 0.9])

    def open(self):
        luck = self.luck
        stack = luck.choice([12, 60, 1000])
        if is_a_night(self.seed):
            self.night = Night.objects.create(
                slug="night", name="Night", stack=stack, opened_at=self.clock()
            )
        settings = {name: luck.choice(values) for name, values in SETTINGS.items()}
        settings["commission_boxes"] &= settings["game"] == "standard"
        settings.update(stack=stack, night=self.night, locked=False)
        by_guests = is_opened_by_guests(self.seed)
        counts = (2, 2, 3, 4) if self.night else (1, 1, 1, 3)
        for number in range(counts[0] if self.crowded else luck.choice(counts)):
            cards = luck.choices(DECK, k=luck.choice([0, 0, 0, 3, 40]))
            row = Table(slug=f"table-{number}", guest_opened=by_guests, **settings)
            self.tables.append(pit.open_table(row, cards, self.clock, self.chance).pk)
        self.rows = self.store.read()
        snapshots = {pk: self.snapshot(pk) for pk in self.tables}
        self.model = House(snapshots, stack * CHIP, night=bool(self.night))
        self.model.note_shoes(self.rows)
        for table in self.model.tables.values():
            table.closes_when_empty = closes_when_empty(self.seed)
        self.processes = [self.new_process("A"), self.new_process("B")]
        for _ in range(max(luck.choice([2, 3, 5, 7, 13]), 2 * len(self.tables))):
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
        self.commands[id_] = command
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

    def decide_next(self, desk):
        self.coming.append(partial(self.decide, desk))

    def decide(self, desk):
        """The other Dealers of its process often share the tick, if they have something to do."""
        others = [
            other
            for other in desk.process.desks.values()
            if other is not desk and self._has_work(other) and self.luck.random() < 0.5
        ]
        Tick(self, [desk, *others]).commit()

    def take_overdue_steps(self):
        for table in self.tables:
            if self._has_work(desk := self.desks(table)[0]):
                self.decide(desk)

    def _has_work(self, desk):
        wake_at = self.rows.rounds[desk.table].wake_at
        return desk.agenda.requests or (wake_at and wake_at <= self.clock.now)

    def deliver(self, desk, report):
        self.happened["snapshots"] += len(report.snapshot_for)
        self.happened["gaps mended by a snapshot"] += any(
            not commit.revision for commit in report.commits if desk.room.revision
        )
        self.loop.run_until_complete(desk.report(report))

    def relay(self, desk, news):
        """The other process tells its sockets from the note alone, so its kept table is stale."""
        for other in self.desks(desk.table):
            in_turn = other.room.revision == desk.room.revision - 1
            if in_turn and self.luck.random() < self.relayed:
                self.note(other, "hears of it by a note")
                self.happened["commits heard by a note"] += 1
                self.loop.run_until_complete(other.hear(news))
                greeted = [socket for socket in other.sockets.values() if socket.greeted]
                self.model.tables[desk.table].check_sockets(greeted, other.agenda.requests)

    def apologise(self, *desks):
        for desk in desks:
            self.loop.run_until_complete(desk.apologise())

    def order(self, action, *arguments, then=None, refused=None, **options):
        """A host's form, which may meet a failing database, or be sent twice.

        `then` tells the model what it means, if it is carried out, and `refused` that it was not.
        """
        order = pit.Order("boss", "a reason", self.uuid(), self.clock, self.chance)
        name = action.__name__

        def attempt(trouble, refused=None):
            self.note("the host:", name, *arguments, options or "")
            try:
                with trouble:
                    action(order, *arguments, **options)
            except (ValidationError, Crash) as error:
                self.note("not done:", repr(error))
                self.happened[f"host: {'crashed' if type(error) is Crash else 'refused'}"] += 1
                self.check_unchanged(f"A `{name}` that was not carried out")
                if refused and type(error) is not Crash:
                    refused()
                return False
            return True

        failing = self.luck.random() < 0.1
        if attempt(failing_after(self.luck.randrange(25)) if failing else nullcontext(), refused):
            self.happened[f"host: {name}"] += 1
            if then:
                then()
            logged = self.rows.actions
            self.check(by="a host")
            if logged != self.rows.actions and self.luck.random() < 0.15:
                self.happened["host: sent twice"] += 1
                if attempt(nullcontext()):
                    self.check_unchanged(f"A `{name}` that was sent twice")

    def undo_order(self, action, *arguments, statements):
        """It fails after so many statements or, if it needs no more, at the commit."""
        order = pit.Order("boss", "a reason", self.uuid(), self.clock, self.chance)
        self.note("the host's", action.__name__, "is undone within", statements, "statements")
        with suppress(ValidationError):
            with suppress(Crash), transaction.atomic(), failing_after(statements):
                action(order, *arguments)
                raise Crash
            self.happened[f"host: {action.__name__}, undone"] += 1
        self.check_unchanged(f"A `{action.__name__}` that was undone")

    def check(self, answers=(), early=(), by="a page or a chore", rows=None):
        """After each transaction. `answers` and `early` are as the model takes them."""
        self.rows, self.just_accepted = rows or self.store.read(), None
        self.model.check(self.rows, self.clock.now, dict(answers), dict(early))
        for pk, *_ in self.rows.commits:
            self.turned_at[pk] = max(self.turned_at.get(pk, self.clock.now), self.clock.now)
            self.changed_by[pk] = by
        self.happened["wagers"] += len(self.rows.wagers)
        self.happened.update(f"ledger: {kind}" for _, _, kind, *_ in self.rows.entries)
        look = self.luck.random() < self.scrutiny
        for pk, table in self.model.tables.items():
            if table.snapshot_owed or (look and table.unread):
                self.happened["snapshots"] += 1
                table.check_snapshot(self.snapshot(pk))
        standings.check(self)

    def check_unchanged(self, what):
        before = self.rows._replace(commits=[], entries=[], wagers=[], shoes=None)
        rows = self.store.read()
        after = rows._replace(shoes=None)
        Promise.COMMANDS.same(after._asdict(), before._asdict(), f"{what} left a mark:")
        self.check(rows=rows)
