"""What the house made, at which table and when, going by the events that guests heard."""

from collections import Counter, namedtuple

Taking = namedtuple("Taking", "at table tag column amount")
IN_ALL = ("result", "reversals", "forfeits")


class Takings:
    def __init__(self, people):
        self.people, self.all, self._hands = people, [], {}

    def settle(self, now, table, hand, wagers):
        self._hands[table, hand] = wagers
        self.all.append(Taking(now, table, None, "hands", 1))
        for tag, _, stake, returned in wagers:
            self.all.append(Taking(now, table, tag, "staked", stake))
            self.all.append(Taking(now, table, tag, "result", stake - returned))

    def reverse(self, now, table, hand):
        for tag, _, stake, returned in self._hands[table, hand]:
            self.all.append(Taking(now, table, tag, "reversals", returned - stake))

    def forfeit(self, now, table, tag, amount):
        self.all.append(Taking(now, table, tag, "forfeits", amount))

    def of(self, tables, house_guests):
        counted = {None, *self.people}
        return [t for t in self.all if t.table in tables and (house_guests or t.tag in counted)]


def sums(takings, by, columns=IN_ALL):
    """Those that are not nothing."""
    found = Counter()
    for taking in takings:
        found[by(taking)] += taking.amount * (taking.column in columns)
    return {key: amount for key, amount in found.items() if amount}
