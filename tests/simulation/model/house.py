"""The whole evening: it is told each committed transaction, and shown the rows afterwards."""

from collections import Counter

from tests.simulation.model.chips import Chips
from tests.simulation.model.contest import Contest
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
        # The latest tournament; the round of each hand in any; each guest's turn to first sit.
        self.contest, self.rounds, self.arrivals = None, {}, {}

    def welcome(self, tag, key):
        self.people.add(tag)
        self.keys.add(key)

    def start_tournament(self, hands, stack, final, secret_hands):
        self.contest = Contest(self, hands, stack, final)
        for table in self.tables.values():
            table.secret_bets.hands = secret_hands

    def reverse(self, now, table, hand):
        if round_ := self.rounds.get((table, hand)):
            for tag, _, stake, returned in self.chips.results.get((table, hand), ()):
                round_.net[tag] += stake - returned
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
        self._note_guesses(answers)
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
            table.finish()
        Promise.WAGERS.same(sorted(rows.wagers), sorted(settled), "What the books recorded")
        for pk, commands in accepted.items():
            for tag, command in commands:
                if command["type"] == "fresh_stack":
                    self.chips.add(pk, tag, self.chips.stack)
        self.chips.check(rows)
        forfeits = [(pk, tag, n) for pk, tag, kind, *_, n in rows.entries if kind == "forfeit"]
        for forfeit in forfeits:
            self.takings.forfeit(now, *forfeit)
        if self.contest:
            self.contest.finish(forfeits)
        for pk, table in self.tables.items():
            table.check_rows(rows.rounds[pk], [s for s in rows.stacks if s.table == pk])
        self._check_night(rows)

    def _hear(self, now, pk, messages, everyone):
        table = self.tables[pk]
        table.snapshot_owed |= everyone
        for message in messages:
            before, secret = table.view, table.is_secret and bool(table.wagers.layout)
            settled = table.hear(message)
            self.heard[message["type"]] += 1
            self.heard["secret hand"] += secret and message["type"] == "closed"
            if self.contest:
                self.contest.hear(pk, message, before, table.view, settled)
            if message["type"] == "seat" and message["guest"]:
                self.chips.sit(pk, message["guest"]["tag"])
                self.arrivals.setdefault(message["guest"]["tag"], len(self.arrivals))
            elif message["type"] == "result":
                self.chips.settle(pk, message["hand"], settled)
                self.takings.settle(now, pk, message["hand"], settled)
                yield from ((pk, message["hand"], *wager) for wager in settled)

    def _note_guesses(self, answers):
        for pk, own in answers.items():
            for tag, command, code in own:
                if command["type"] == "guess":
                    self.contest.guess(pk, tag, command["tag"], code)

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
