"""Hands for tests, each really dealt."""

from table.rules.hand import deal


def dealt(ranks):
    """The hand that these ranks make, in the shoe's order."""
    return deal(rank + "S" for rank in ranks)


WON_BY = {"B": dealt("2435"), "P": dealt("4253"), "T": dealt("4554")}


def shoe_of(outcomes):
    return [WON_BY[outcome] for outcome in outcomes]
