"""Holds every stack of a table against the ledger and its wagers."""

from collections.abc import Iterator

import msgspec

from table.books.audit import entries, wagers
from table.books.audit.balance import Balance
from table.books.audit.records import OfTables
from table.models import Entry, Round, Stack, Table, Terms
from table.models.rounds import HAND_OPEN
from table.rules.amounts import in_chips


def faults(table: Table, round_: Round, read: OfTables | None = None) -> Iterator[str]:
    read = read or OfTables([table])
    terms = read.terms(round_.terms)
    if terms is None:
        yield "the round: its terms cannot be read"
    at_a_night = table.night_id is not None
    house = {stack.pk for stack in read.house_stacks.of(table.pk)} if at_a_night else set()
    for stack in read.stacks.of(table.pk):
        has_purse = at_a_night and stack.pk not in house
        for fault in _stack_faults(stack, round_, terms, read, has_purse=has_purse):
            yield f"the stack of guest #{stack.guest_id}: {fault}"
        read.checked(read.postings.count(stack.pk))


def _stack_faults(
    stack: Stack, round_: Round, terms: Terms | None, read: OfTables, *, has_purse: bool
) -> Iterator[str]:
    balance, firsts = Balance(stack, read.played.of(stack.pk)), 0
    for entry in read.postings.of(stack.pk):
        yield from entries.faults(entry, has_purse=has_purse)
        yield from balance.post(entry)
        firsts += entry.kind == Entry.Kind.FIRST_STACK
    yield from balance.close(round_.shoe_id)
    yield from _holding_faults(stack, balance.chips, round_, terms)
    if stack.net != balance.net:
        made = f"its wagers, forfeits and reversals make {in_chips(balance.net)}"
        yield f"its net is {in_chips(stack.net)}, but {made}"
    if stack.owed != balance.owed:
        marked = f"{in_chips(balance.owed)} was marked and not collected"
        yield f"its commission box holds {in_chips(stack.owed)}, but {marked}"
    if stack.owed and stack.seat is None:
        yield "it left its seat without paying its commission box"
    # A guest of a night has one first stack among all its tables.
    if firsts != 1 and not has_purse:
        yield f"the ledger has {firsts or 'no'} first stacks for it"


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
    if bets and round_.phase not in HAND_OPEN:
        yield "it has bets, but no hand is open"
    yield from wagers.stake_faults(bets, terms)
