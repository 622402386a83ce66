"""Holds every stack of a table against the ledger and its wagers."""

from collections.abc import Iterator
from typing import Any, Final

import msgspec
from django.db.models import Aggregate, Count, F, OuterRef, QuerySet, Subquery, Sum

from table.books.audit import wagers
from table.models import Account, Entry, Phase, Round, Stack, Table, Terms, Wager
from table.rules.amounts import CHIP, in_chips

FROM_THE_CAGE: Final = (Entry.Kind.FIRST_STACK, Entry.Kind.FRESH_STACK)


def faults(table: Table, round_: Round) -> Iterator[str]:
    terms = wagers.read_terms(round_.terms)
    if terms is None:
        yield "the round: its terms cannot be read"
    stacks = table.stacks.order_by("pk").annotate(
        paid_in=_of_stack(Entry.objects.filter(target=Account.STACK), Sum("amount")),
        paid_out=_of_stack(Entry.objects.filter(source=Account.STACK), Sum("amount")),
        firsts=_of_stack(Entry.objects.filter(kind=Entry.Kind.FIRST_STACK), Count("pk")),
        won=_of_stack(Wager.objects.all(), Sum(F("returned") - F("stake"))),
    )
    for stack in stacks.iterator():
        where = f"the stack of guest #{stack.guest_id}"
        balance = (stack.paid_in or 0) - (stack.paid_out or 0)
        for fault in _holding_faults(stack, balance, round_, terms):
            yield f"{where}: {fault}"
        if stack.net != (won := stack.won or 0):
            yield f"{where}: its net is {in_chips(stack.net)}, but its wagers make {in_chips(won)}"
        if stack.firsts != 1:
            yield f"{where}: the ledger has {stack.firsts or 'no'} first stacks for it"
    for entry in Entry.objects.filter(stack__table=table, wager=None).iterator():
        from_cage = (entry.source, entry.target) == (Account.CAGE, Account.STACK)
        if entry.kind not in FROM_THE_CAGE or not from_cage or entry.amount % CHIP:
            yield f"ledger {entry}: it has no wager, and is not a stack handed out by the cage"


def _holding_faults(
    stack: Stack, balance: int, round_: Round, terms: Terms | None
) -> Iterator[str]:
    try:
        bets = msgspec.convert(stack.bets, dict[str, int])
    except msgspec.ValidationError:
        yield "its bets cannot be read"
        return
    if stack.chips + stack.staked != balance:
        held = f"{in_chips(stack.chips)} with {in_chips(stack.staked)} in open bets"
        yield f"it holds {held}, but the ledger says {in_chips(balance)} in all"
    if bets and stack.seat is None:
        yield "it has bets but no seat"
    if bets and round_.phase not in (Phase.BETTING, Phase.DEALING):
        yield "it has bets, but no hand is open"
    yield from wagers.stake_faults(bets, terms)


def _of_stack(records: QuerySet[Any], figure: Aggregate) -> Subquery:
    own = records.filter(stack=OuterRef("pk")).order_by().values("stack")
    return Subquery(own.annotate(figure=figure).values("figure"))
