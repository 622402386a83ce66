"""What each kind of ledger entry must look like, set down apart from `play.ledger`."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from table.models import Account, Entry, Stack
from table.rules.amounts import CHIP

Kind = Entry.Kind


class Posting(NamedTuple):
    """An entry, without the cost of a model: the audit reads every one."""

    pk: int
    kind: str
    source: str
    target: str
    amount: int
    wager: int | None
    action: int | None
    tournament: int | None
    hand: int | None

    @property
    def gain(self) -> int:
        return self.amount * ((self.target == Account.STACK) - (self.source == Account.STACK))


POSTING: Final = (*Posting._fields[:-1], "wager__hand")


class _Form(NamedTuple):
    routes: set[tuple[str, str]]
    causes: tuple[str, ...] = ()


_FROM_CAGE: Final[set[tuple[str, str]]] = {(Account.CAGE, Account.STACK)}
_TO_CAGE: Final[set[tuple[str, str]]] = {(Account.STACK, Account.CAGE)}
_FROM_HOUSE: Final[set[tuple[str, str]]] = {(Account.HOUSE, Account.STACK)}
_TO_HOUSE: Final[set[tuple[str, str]]] = {(Account.STACK, Account.HOUSE)}

FORMS: Final[dict[str, _Form]] = {
    Kind.FIRST_STACK: _Form(_FROM_CAGE),
    Kind.FRESH_STACK: _Form(_FROM_CAGE),
    Kind.WIN: _Form(_FROM_HOUSE, ("wager",)),
    Kind.LOSS: _Form(_TO_HOUSE, ("wager",)),
    Kind.COMMISSION: _Form(_TO_HOUSE, ("wager",)),
    Kind.COMMISSION_BOX: _Form(_TO_HOUSE),
    Kind.GIFT: _Form(_FROM_CAGE, ("action",)),
    Kind.TAKEN: _Form(_TO_CAGE, ("action",)),
    Kind.REVERSAL: _Form(_FROM_HOUSE | _TO_HOUSE, ("wager", "action")),
    Kind.CARRIED_IN: _Form({(Account.PURSE, Account.STACK)}),
    Kind.CARRIED_OUT: _Form({(Account.STACK, Account.PURSE)}),
    Kind.HANDED_IN: _Form(_TO_CAGE, ("tournament",)),
    Kind.TOURNAMENT_STACK: _Form(_FROM_CAGE, ("tournament",)),
    Kind.FORFEIT: _Form(_TO_HOUSE, ("tournament",)),
}
STACKS: Final = {Kind.FIRST_STACK, Kind.FRESH_STACK, Kind.TOURNAMENT_STACK}
CARRIED: Final = {Kind.CARRIED_IN, Kind.CARRIED_OUT}


def of(stack: Stack) -> Iterator[Posting]:
    """In the order of writing, which a table's lock makes the order of their numbers."""
    rows = stack.entries.order_by("pk").values_list(*POSTING)
    return map(Posting._make, rows.iterator())


def unmarked(reversal: Entry) -> int:
    """The commission that it struck from a box, by taking back a win that was paid in full."""
    wager, own = reversal.wager, Entry.objects.filter(stack=reversal.stack_id)
    win = wager and own.filter(wager=wager, kind=Kind.WIN, amount=reversal.amount).first()
    if not (wager and win) or own.filter(wager=wager, kind=Kind.COMMISSION).exists():
        return 0
    emptied = own.filter(kind=Kind.COMMISSION_BOX, pk__range=(win.pk, reversal.pk))
    return 0 if emptied.exists() else wager.commission


def undone(reversal: Entry) -> int:
    """What it did to its guest's net result."""
    moved = reversal.amount if reversal.target == Account.STACK else -reversal.amount
    return moved + unmarked(reversal)


def faults(entry: Posting, *, has_purse: bool) -> Iterator[str]:
    form, it = FORMS.get(entry.kind), f"entry {entry.pk}"
    if form is None:
        yield f"{it} is of no known kind"
        return
    if (entry.source, entry.target) not in form.routes:
        yield f"{it} is a {entry.kind}, which never goes from {entry.source} to {entry.target}"
    for cause in ("wager", "action", "tournament"):
        if (getattr(entry, cause) is None) == (cause in form.causes):
            has = "without its" if cause in form.causes else "which has no use for its"
            yield f"{it} is a {entry.kind}, {has} {cause}"
    if entry.kind in STACKS and entry.amount % CHIP:
        yield f"{it} is a stack that is not whole chips"
    if entry.kind in CARRIED and not has_purse:
        yield f"{it} uses a purse, which only a person at a night has"
