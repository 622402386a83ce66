"""The only code that changes how many chips a guest owns. Each change writes its entry."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, TypeAlias

from table.models import Account, Action, Entry, Purse, Wager
from table.play.state import StackState, TableState
from table.play.store import rows

Kind = Entry.Kind
Amounts: TypeAlias = list[tuple[StackState, int]]

# The account on the other side of each kind of entry.
COUNTERPARTS: Final = {
    Kind.FIRST_STACK: Account.CAGE,
    Kind.FRESH_STACK: Account.CAGE,
    Kind.GIFT: Account.CAGE,
    Kind.TAKEN: Account.CAGE,
    Kind.HANDED_IN: Account.CAGE,
    Kind.TOURNAMENT_STACK: Account.CAGE,
    Kind.WIN: Account.HOUSE,
    Kind.LOSS: Account.HOUSE,
    Kind.COMMISSION: Account.HOUSE,
    Kind.COMMISSION_BOX: Account.HOUSE,
    Kind.REVERSAL: Account.HOUSE,
    Kind.FORFEIT: Account.HOUSE,
    Kind.CARRIED_IN: Account.PURSE,
    Kind.CARRIED_OUT: Account.PURSE,
}


def move(table: TableState, stack: StackState, kind: Kind, gain: int, **cause: object) -> None:
    """Add chips to a stack or, with a negative `gain`, take them. `cause` links the entry."""
    if gain:
        table.records.append(_entry(table, stack, kind, gain, **cause))
        stack.chips += gain


def post(table: TableState, wagers: list[Wager]) -> None:
    """Record settled wagers, and take each off the layout with what it returned.

    Commission in a box stays in the stack, marked as owed. A guest's result, and what they may
    stake, are then those of an ordinary table at every moment.
    """
    terms, results = table.terms, []
    for wager in wagers:
        stack = table.stacks[wager.stack_id]
        table.records += [wager, *_entries(table, stack, wager)]
        boxed = wager.commission if terms.commission_boxes else 0
        stack.bets = {bet: stake for bet, stake in stack.bets.items() if bet != wager.bet}
        stack.chips += wager.returned + boxed
        stack.owed += boxed
        results.append((stack, wager.returned - wager.stake))
    _score(results, terms.tournament)


def collect_box(table: TableState, stack: StackState) -> None:
    move(table, stack, Kind.COMMISSION_BOX, -stack.owed)
    stack.owed = 0


def forfeit(table: TableState, stack: StackState, due: int) -> int:
    """Take what is due in a tournament, or as much as there is. Returns what was taken."""
    return sum(taken for _, taken in forfeit_each(table, [(stack, due)]))


def forfeit_each(table: TableState, dues: Amounts) -> Amounts:
    """Returns those from whom anything was taken, and how much."""
    tournament = table.round.tournament_id
    takings = [(stack, taken) for stack, due in dues if (taken := min(due, stack.spare))]
    for stack, taken in takings:
        move(table, stack, Kind.FORFEIT, -taken, tournament_id=tournament)
    _score([(stack, -taken) for stack, taken in takings], tournament)
    return takings


def reverse(table: TableState, stack: StackState, wager: Wager, action: Action) -> None:
    """Undo a wager's result, in the stack that holds that guest's chips now."""
    gain = wager.stake - wager.returned
    # A win that was paid in full goes back in full, and its commission is then not owed.
    unmarked = wager.commission if _is_in_the_box(stack, wager) else 0
    move(table, stack, Kind.REVERSAL, gain - unmarked, wager=wager, action=action)
    stack.owed -= unmarked
    _score([(stack, gain)], wager.hand.terms.get("tournament"))
    # No event tells of it if they have no seat.
    table.round.standings_mark += 1


def carry_in(table: TableState, stack: StackState, purse: Purse) -> None:
    move(table, stack, Kind.CARRIED_IN, purse.chips)
    purse.chips = 0


def carry_out(table: TableState, stack: StackState, purse: Purse) -> None:
    purse.chips += stack.chips
    move(table, stack, Kind.CARRIED_OUT, -stack.chips)


def _is_in_the_box(stack: StackState, wager: Wager) -> bool:
    """Whether its commission was marked in this stack's box, which has not been emptied since."""
    if not (wager.commission and wager.hand.terms.get("commission_boxes")):
        return False
    win = wager.entries.get(kind=Kind.WIN)
    emptied = Entry.objects.filter(stack=stack.pk, kind=Kind.COMMISSION_BOX, pk__gt=win.pk)
    return win.stack_id == stack.pk and not emptied.exists()


def _score(results: Amounts, tournament_id: int | None) -> None:
    """A whole hand's in one statement."""
    by_guest: Counter[int] = Counter()
    for stack, result in results:
        stack.net += result
        by_guest[stack.guest_id] += result
    if tournament_id and any(by_guest.values()):
        cases = " ".join(f"WHEN {tag:d} THEN {result:d}" for tag, result in by_guest.items())
        rows.run(
            f"UPDATE table_contestant SET net = net + CASE guest_id {cases} END"
            f" WHERE tournament_id = %s AND guest_id IN {rows.among(by_guest)}",
            tournament_id,
        )


def _entries(table: TableState, stack: StackState, wager: Wager) -> Iterator[Entry]:
    if won := wager.returned + wager.commission - wager.stake:
        yield _entry(table, stack, Kind.WIN if won > 0 else Kind.LOSS, won, wager=wager)
    if wager.commission and not table.terms.commission_boxes:
        yield _entry(table, stack, Kind.COMMISSION, -wager.commission, wager=wager)


def _entry(table: TableState, stack: StackState, kind: Kind, gain: int, **cause: object) -> Entry:
    other = COUNTERPARTS[kind]
    source, target = (other, Account.STACK) if gain > 0 else (Account.STACK, other)
    return Entry(
        stack_id=stack.pk,
        kind=kind,
        source=source,
        target=target,
        amount=abs(gain),
        at=table.now,
        **cause,
    )
