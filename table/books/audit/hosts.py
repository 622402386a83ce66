"""Holds what hosts did at a table against the pit log, and the log against what they did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from table.books.audit.entries import undone
from table.models import Action, Entry, Shoe, Table
from table.rules.amounts import in_chips

Did = Action.Kind

POSTS: Final[dict[str, str]] = {
    Did.GIVE: Entry.Kind.GIFT,
    Did.TAKE: Entry.Kind.TAKEN,
    Did.REVERSE: Entry.Kind.REVERSAL,
}


def faults(table: Table) -> Iterator[str]:
    for action in table.actions.filter(kind__in=[*POSTS, Did.VOID]).order_by("pk").iterator():
        for fault in _action_faults(table, action):
            yield f"pit {action}: {fault}"
    ordered = Entry.objects.filter(stack__table=table, action__isnull=False)
    for entry in ordered.select_related("action").iterator():
        cause = entry.action
        if not (cause and cause.table_id and POSTS.get(cause.kind) == entry.kind):
            yield f"ledger {entry}: the pit log has no order for this {entry.kind}"
    for hand in table.hands.filter(reversal__isnull=False).exclude(
        reversal__kind=Did.REVERSE, reversal__table=table
    ):
        yield f"{hand}: it is marked as reversed, but the pit log has no order for that"
    for void in table.void_hands.exclude(action__kind=Did.VOID, action__table=table):
        yield f"{void}: the pit log has no order to void it"
    ended = table.shoes.filter(ending=Shoe.Ending.HOST).count()
    if ended > (asked := table.actions.filter(kind=Did.NEW_SHOE).count()):
        yield f"its shoes: {ended} ended at a host's word, but the pit log asks for {asked}"


def _action_faults(table: Table, action: Action) -> Iterator[str]:
    if not (action.by.strip() and action.reason.strip()):
        yield "it does not say who and why"
    entries = list(action.entries.select_related("stack__table"))
    if action.kind == Did.REVERSE:
        yield from _reversal_faults(table, action, entries)
    elif action.kind == Did.VOID:
        if not table.void_hands.filter(action=action).exists():
            yield "the hand that it voided is not on record"
    else:
        posted = [(e.stack.table_id, e.stack.guest_id, in_chips(e.amount)) for e in entries]
        if posted != [(table.pk, action.guest_id, action.detail)]:
            order = f"{action.kind} {action.detail}"
            yield f"the ledger does not {order} once, for guest #{action.guest_id} at this table"


def _reversal_faults(table: Table, action: Action, entries: Sequence[Entry]) -> Iterator[str]:
    hand = action.reversed_hand
    if hand is None:
        yield "it reverses no hand"
        return
    due = Counter(
        (wager.pk, wager.stack.guest_id, wager.stake - wager.returned)
        for wager in hand.wagers.select_related("stack")
        if wager.stake != wager.returned
    )
    posted = Counter((e.wager_id or 0, e.stack.guest_id, undone(e)) for e in entries)
    for verb, moves in (("lacks", due - posted), ("should not have", posted - due)):
        for _, guest, gain in moves:
            yield f"the reversal of {hand} {verb} {in_chips(gain)} for guest #{guest}"
    for entry in entries:
        there = entry.stack.table
        if there != table and (table.night_id is None or there.night_id != table.night_id):
            yield f"the reversal of {hand} is posted to {there.slug}, which shares no night with it"
