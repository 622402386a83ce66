"""Holds what hosts did at a table against the pit log, and the log against what they did."""

from collections import Counter
from collections.abc import Iterator, Sequence

from table.books.audit.entries import undone
from table.books.audit.records import POSTS, OfTables
from table.models import Action, Entry, Table
from table.rules.amounts import in_chips

Did = Action.Kind


def faults(table: Table, read: OfTables | None = None) -> Iterator[str]:
    read = read or OfTables([table])
    voids = list(read.ordered_voids.of(table.pk))
    voided_by = {void.action_id for void in voids}
    for action in read.orders.of(table.pk):
        entries = list(read.entries_of_order.of(action.pk))
        for fault in _action_faults(table, action, entries, voided=action.pk in voided_by):
            yield f"pit {action}: {fault}"
    for entry in read.ordered_entries.of(table.pk):
        cause = entry.action
        if not (cause and cause.table_id and POSTS.get(cause.kind) == entry.kind):
            yield f"ledger {entry}: the pit log has no order for this {entry.kind}"
    for action in read.reversals.of(table.pk):
        if (action.kind, action.table_id) != (Did.REVERSE, table.pk):
            hand = action.reversed_hand
            yield f"{hand}: it is marked as reversed, but the pit log has no order for that"
    for void in voids:
        if (void.action.kind, void.action.table_id) != (Did.VOID, table.pk):
            yield f"{void}: the pit log has no order to void it"
    ended, asked = read.shoes_ended_by_host.count(table.pk), read.shoes_ordered.count(table.pk)
    if ended > asked:
        yield f"its shoes: {ended} ended at a host's word, but the pit log asks for {asked}"


def _action_faults(
    table: Table, action: Action, entries: Sequence[Entry], *, voided: bool
) -> Iterator[str]:
    if not (action.by.strip() and action.reason.strip()):
        yield "it does not say who and why"
    if action.kind == Did.REVERSE:
        yield from _reversal_faults(table, action, entries)
    elif action.kind == Did.VOID:
        if not voided:
            yield "the hand that it voided is not on record"
    else:
        posted = [(e.stack.table_id, e.stack.guest_id, in_chips(e.amount)) for e in entries]
        due = [(table.pk, action.guest_id, action.detail)]
        if posted != due and posted != [(table.pk, _heir(table, action), action.detail)]:
            order = f"{action.kind} {action.detail}"
            yield f"the ledger does not {order} once, for guest #{action.guest_id} at this table"


def _heir(table: Table, action: Action) -> int | None:
    """Who has the stack of that order's guest now, if their night has handed it over since."""
    owner = action.guest_id
    later = Action.objects.filter(kind=Did.HAND_OVER, night__tables=table, pk__gt=action.pk)
    for giver, detail in later.order_by("pk").values_list("guest", "detail"):
        if giver == owner:
            owner = int(detail.rpartition("#")[2])
    return owner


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
