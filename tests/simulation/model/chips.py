"""What everyone is worth: their chips and bets, less commission owed."""

from collections import Counter

from tests.simulation.model.promises import Promise

CHIPS = Promise.CHIPS
# Taken on the ledger's word here. `Contest` says what stacks and forfeits should be.
TOURNAMENT_ENTRIES = ("handed_in", "tournament_stack", "forfeit")


class Chips:
    """A guest has an account at each table, but a person has only one in a night."""

    def __init__(self, stack, people, night):
        self.stack, self.people, self.night = stack, people, night
        self.worth, self.results, self.ledger = {}, {}, Counter()

    def sit(self, table, tag):
        self.worth.setdefault(self._account(table, tag), self.stack)

    def add(self, table, tag, amount):
        self.worth[self._account(table, tag)] += amount

    def settle(self, table, hand, wagers):
        self.results[table, hand] = wagers
        for tag, _, stake, returned in wagers:
            self.add(table, tag, returned - stake)

    def reverse(self, table, hand):
        CHIPS.require((table, hand) in self.results, "Reversed twice: hand", hand)
        for tag, _, stake, returned in self.results.pop((table, hand)):
            self.add(table, tag, stake - returned)

    def check(self, rows):
        for table, tag, kind, source, target, amount in rows.entries:
            self.ledger[source, None if source == "purse" else table, tag] -= amount
            self.ledger[target, None if target == "purse" else table, tag] += amount
            if kind in TOURNAMENT_ENTRIES:
                self.add(table, tag, amount if target == "stack" else -amount)
            elif kind == "fresh_stack" and tag not in self.people:
                self.add(table, tag, self.stack)
        held, stored = Counter(), {}
        for stack in rows.stacks:
            chips = stack.chips + sum(stack.bets.values())
            held[self._account(stack.table, stack.tag)] += chips - stack.owed
            stored["stack", stack.table, stack.tag] = chips
            stored["house", stack.table, stack.tag] = -stack.net - stack.owed
        for tag, chips, _ in rows.purses:
            held[tag] += chips
            stored["purse", None, tag] = chips
        CHIPS.same(dict(held), self.worth, "What guests hold")
        CHIPS.same(stored, {key: self.ledger[key] for key in stored}, "By the ledger, the account")

    def _account(self, table, tag):
        return tag if self.night and tag in self.people else (table, tag)
