"""Follows each guest's one stack for a night through their purse, from table to table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from table.books.audit.entries import Kind
from table.books.audit.records import OfNights
from table.models import Night, Purse, Stack
from table.rules.amounts import CHIP, in_chips


def faults(night: Night, read: OfNights | None = None) -> Iterator[str]:
    read = read or OfNights([night])
    stacks: dict[int, list[Stack]] = defaultdict(list)
    for stack in read.stacks.of(night.pk):
        stacks[stack.guest_id].append(stack)
    moves: dict[int, list[tuple[int, str, int]]] = defaultdict(list)
    for guest, pk, kind, amount in read.moves.of(night.pk):
        moves[guest].append((pk, kind, amount))
    purses = {purse.guest_id: purse for purse in read.purses.of(night.pk)}
    for guest in sorted({*stacks, *purses}):
        if guest not in purses:
            yield f"guest #{guest}: they have played without a purse"
            continue
        for fault in _purse_faults(night, purses[guest], stacks[guest], moves[guest]):
            yield f"the purse of guest #{guest}: {fault}"


def _purse_faults(
    night: Night, purse: Purse, stacks: Sequence[Stack], moves: Sequence[tuple[int, str, int]]
) -> Iterator[str]:
    balance, firsts = 0, []
    for pk, kind, amount in moves:
        if kind == Kind.FIRST_STACK:
            firsts.append(amount)
            continue
        if kind == Kind.CARRIED_IN and amount != balance:
            yield f"entry {pk} carries in {in_chips(amount)}, when it held {in_chips(balance)}"
        balance += amount if kind == Kind.CARRIED_OUT else -amount
    if purse.chips != balance:
        yield f"it holds {in_chips(purse.chips)}, but the ledger says {in_chips(balance)}"
    due = purse.first_stack or night.stack
    if firsts != [due * CHIP]:
        given = " and ".join(map(in_chips, firsts)) or "nothing"
        yield f"the night gives one first stack of {due:,}, but they got {given}"

    seated_at = [stack.table_id for stack in stacks if stack.seat is not None]
    if len(seated_at) > 1:
        yield f"they are seated at {len(seated_at)} tables"
    elif purse.table_id != next(iter(seated_at), None):
        yield "it is wrong about where they are seated"
    if seated_at and purse.chips:
        yield "it holds chips while they are seated"
    if any(stack.chips for stack in stacks if stack.seat is None):
        yield "they have left chips at a table where they have no seat"
