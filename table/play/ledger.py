"""The only code that changes how many chips a guest owns. Each change writes its entry."""

from collections.abc import Iterator
from datetime import datetime
from typing import Final

from table.models import Account, Entry, Stack, Wager

ROUTES: Final = {
    Entry.Kind.FIRST_STACK: (Account.CAGE, Account.STACK),
    Entry.Kind.FRESH_STACK: (Account.CAGE, Account.STACK),
    Entry.Kind.WIN: (Account.HOUSE, Account.STACK),
    Entry.Kind.LOSS: (Account.STACK, Account.HOUSE),
    Entry.Kind.COMMISSION: (Account.STACK, Account.HOUSE),
}


def issue(stack: Stack, kind: Entry.Kind, amount: int, now: datetime) -> None:
    """Hand a guest chips from the cage."""
    _entry(stack, kind, amount, now).save()
    stack.chips += amount


def post(wagers: list[Wager], now: datetime) -> None:
    """Record settled wagers, and take each off the layout with what it returned."""
    Wager.objects.bulk_create(wagers)
    Entry.objects.bulk_create(entry for wager in wagers for entry in _entries(wager, now))
    for wager in wagers:
        stack = wager.stack
        stack.bets = {bet: stake for bet, stake in stack.bets.items() if bet != wager.bet}
        stack.chips += wager.returned
        stack.net += wager.returned - wager.stake


def _entries(wager: Wager, now: datetime) -> Iterator[Entry]:
    won = wager.returned + wager.commission - wager.stake
    amounts = {Entry.Kind.WIN: won, Entry.Kind.LOSS: -won, Entry.Kind.COMMISSION: wager.commission}
    for kind, amount in amounts.items():
        if amount > 0:
            yield _entry(wager.stack, kind, amount, now, wager)


def _entry(
    stack: Stack, kind: Entry.Kind, amount: int, now: datetime, wager: Wager | None = None
) -> Entry:
    source, target = ROUTES[kind]
    return Entry(
        stack=stack, kind=kind, source=source, target=target, amount=amount, wager=wager, at=now
    )
