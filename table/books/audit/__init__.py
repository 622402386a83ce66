"""Checks the books against the recorded hands.

Each check yields one sentence for each thing that is off. No sentence names a card of a shoe, or
anything that follows from one: a forged record could point at cards that are yet to be dealt.

What is checked, of each:

- Shoe: its commitment is its seed's, and its order follows from the seed, contributions and cut.
  Nothing is dealt before the cut or after the end. It ended at its last hand, at a host's logged
  word, or with its table closed.
- Hand: its number and place follow on from the hand before, or from the burn. Its cards are what
  the chart deals there, and give its winner.
- Void hand: the same, for the cards that it spent and those that guests saw. The log ordered it.
- Wager: its hand's terms offered it and allowed its stake. Its payout, commission and entries
  follow from the cards under those terms. The stack that it records is the ledger's at that point.
- Entry: it goes between the right accounts for its kind, and has its wager, order or tournament.
- Stack: chips and open bets equal the ledger's balance. The net result equals its wagers, forfeits
  and reversals.
- Commission box: it holds what was marked less what was collected or reversed, and was emptied on
  leaving and at each shoe's end.
- Gift or taking: it matches one order in the pit log, which says who and why. If its stack has
  another guest now, the log handed it over.
- Reversal: it undoes the whole hand once, in each guest's stack at that table or another of its
  night.
- Purse: it holds what the ledger says. Its guest got one first stack for the night, and has at most
  one seat in it.
- Tournament: everyone handed in their chips and got one equal stack, and took no fresh one between
  their bets. Each score equals their wagers, forfeits and reversals, and hands sat out were paid
  for.
- Final: it is the one that was announced, at one table, for the best of the qualifying round who
  were not passed over. Each contestant has a score after each hand, for breaking ties, which fits
  their wagers and forfeits unless one of their hands was reversed.
"""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any, Final, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from django.db.models import ForeignKey, Model

from table.books.audit import hosts, nights, records, replay, stacks, tournaments
from table.models import (
    Action,
    Contestant,
    Entry,
    Hand,
    Night,
    Purse,
    Shoe,
    Stack,
    Table,
    Tournament,
    VoidHand,
    Wager,
)

BOOKS: Final[tuple[type[Model], ...]] = (
    *(Table, Shoe, Hand, VoidHand, Wager, Stack, Entry),
    *(Action, Purse, Tournament, Contestant),
)
READ_TOGETHER: Final = 1_000
"""So many tables, or nights, share their queries."""

_Place = TypeVar("_Place", Table, Night)


def faults(checked: Callable[[int], object] = lambda _: None) -> Iterator[str]:
    """Everything that is off. While a server runs, read it inside `one_moment`.

    `checked` is told of each few records that are done. In honest books they add up to `size()`.
    """
    yield from _orphans()
    for tables in _runs_of(Table):
        of_tables = records.OfTables(tables, checked)
        for table in tables:
            yield from _placed(f"Table {table.slug}", _table_faults(table, of_tables))
            checked(1)
    for run in _runs_of(Night):
        of_nights = records.OfNights(run)
        for night in run:
            found = chain(nights.faults(night, of_nights), tournaments.faults(night, of_nights))
            yield from _placed(f"Night {night.slug}", found)
            checked(1)


def size() -> int:
    """How many records there are to check."""
    return sum(model.objects.count() for model in (Table, Hand, Wager, Entry, Night))


def _runs_of(model: type[_Place]) -> Iterator[list[_Place]]:
    rows = model.objects.iterator()
    while run := list(islice(rows, READ_TOGETHER)):
        yield run


def _placed(place: str, found: Iterator[str]) -> Iterator[str]:
    try:
        for fault in found:
            yield f"{place}, {fault}."
    except (TypeError, ValueError):  # SQLite lets any column hold any type.
        yield f"{place}: a record holds the wrong type, so the rest went unchecked."
    except ObjectDoesNotExist:
        yield f"{place}: a record is missing, so the rest went unchecked."


def _table_faults(table: Table, read: records.OfTables) -> Iterator[str]:
    round_ = next(iter(read.round.of(table.pk)), None)
    if round_ is None:
        yield "the round: it is missing, so the table went unchecked"
        return
    yield from replay.faults(table, round_, read)
    yield from stacks.faults(table, round_, read)
    yield from hosts.faults(table, read)


def _orphans() -> Iterator[str]:
    """Records whose parent is gone, which a walk down from the tables would never reach."""
    for model in BOOKS:
        kind = str(model._meta.verbose_name).capitalize()
        for field in model._meta.fields:
            if isinstance(field, ForeignKey):
                for pk in _unlinked(model, field):
                    yield f"{kind} with id {pk}: its {field.name} is missing."


def _unlinked(model: type[Model], link: "ForeignKey[Any, Any]") -> list[int]:
    """In plain SQL: for a small house, building these with the ORM is a third of the audit."""
    parent = link.target_field
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {model._meta.pk.column} FROM {model._meta.db_table} AS child"
            f" WHERE {link.column} IS NOT NULL AND NOT EXISTS ("
            f"SELECT 1 FROM {parent.model._meta.db_table} AS parent"
            f" WHERE parent.{parent.column} = child.{link.column}) ORDER BY 1"
        )
        return [pk for (pk,) in cursor]
