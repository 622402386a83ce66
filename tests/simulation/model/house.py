"""The whole evening: it is told each committed transaction, and shown the rows afterwards."""

from collections import Counter

from tests.simulation.model.chips import Chips
from tests.simulation.model.promises import Promise
from tests.simulation.model.table import Table
from tests.simulation.model.takings import Takings

COMMANDS = Promise.COMMANDS


class House:
    def __init__(self, snapshots, stack, night):
        self.people, self.keys = set(), set()
        self.banned, self.muted, self.gone = set(), set(), set()
        self.tables = {pk: Table(snapshot, self.keys) for pk, snapshot in snapshots.items()}
        self.chips = Chips(stack, self.people, night)
        self.takings = Takings(self.people)
        self.heard = Counter()

    def welcome(self, tag, key):
        self.people.add(tag)
        self.keys.add(key)

    def reverse(self, now, table, hand):
        self.chips.reverse(table, hand)
        self.takings.reverse(now, table, hand)

    def note_shoes(self, rows):
        for shoe in rows.shoes:
            self.tables[shoe.table].cards.stored(shoe)

    def check(self, rows, now, answers, early):
        """`answers` are those at each table of a tick: each guest, command and refusal's code.

        `early` has the sockets that have heard a table only up to some revision, by those two.
        """
        accepted = {pk: list(self._accepted(answers.get(pk, ()))) for pk in self.tables}
        self.note_shoes(rows)
        for pk, table in self.tables.items():
            table.begin(accepted[pk], now)
        settled = []
        for pk, revision, *commit in rows.commits:
            if early:
                self.tables[pk].check_sockets(early.pop((pk, revision - 1), ()))
            settled += self._hear(now, pk, *commit)
        Promise.VERSIONS.same(list(early), [], "What was reported and never committed")
        for table in self.tables.values():
            table.wagers.finish()
        Promise.WAGERS.same(sorted(rows.wagers), sorted(settled), "What the books recorded")
        for pk, commands in accepted.items():
            for tag, command in commands:
                if command["type"] == "fresh_stack":
                    self.chips.add(pk, tag, self.chips.stack)
        self.chips.check(rows)
        for table, tag, kind, *_, amount in rows.entries:
            if kind == "forfeit":
                self.takings.forfeit(now, table, tag, amount)
        for pk, table in self.tables.items():
            table.check_rows(rows.rounds[pk], [s for s in rows.stacks if s.table == pk])
        self._check_night(rows)

    def _hear(self, now, pk, messages, everyone):
        table = self.tables[pk]
        table.snapshot_owed |= everyone
        for message in messages:
            settled = table.hear(message)
            self.heard[message["type"]] += 1
            if message["type"] == "seat" and message["guest"]:
                self.chips.sit(pk, message["guest"]["tag"])
            elif message["type"] == "result":
                self.chips.settle(pk, message["hand"], settled)
                self.takings.settle(now, pk, message["hand"], settled)
                yield from ((pk, message["hand"], *wager) for wager in settled)

    def _accepted(self, answers):
        for tag, command, code in answers:
            self._check_standing(tag, command, code)
            if code is None:
                yield tag, command

    def _check_standing(self, tag, command, code):
        if command["type"] == "sync":
            COMMANDS.same(code, None, "The refusal of `sync`")
        elif tag is None or tag in self.gone:
            COMMANDS.same(code, "no_guest", "With no guest, the refusal")
        elif tag in self.banned:
            COMMANDS.same(code, "banned", f"The refusal of guest {tag}")
        elif tag in self.muted and command["type"] in ("chat", "react"):
            COMMANDS.same(code, "muted", f"The refusal of guest {tag}")
        else:
            COMMANDS.require(
                code not in ("no_guest", "banned", "muted"), f"Guest {tag} is not", code
            )

    def _check_night(self, rows):
        if rows.purses:
            seated = [(s.tag, s.table) for s in rows.stacks if s.seat and s.tag in self.people]
            carried = [(tag, table) for tag, _, table in rows.purses if table]
            Promise.SEATS.same(sorted(seated), sorted(carried), "Where the night's guests sit")
            playing = sum(bool(round_.hands_left) for round_ in rows.rounds.values())
            Promise.PROGRESS.same(rows.tables_left, playing, "The tables that the podium awaits")
