"""Checks the books against the recorded hands.

Each check yields one sentence for each thing that is off. No sentence names a card of a shoe, or
anything that follows from one: a forged record could point at cards that are yet to be dealt.
"""

from collections.abc import Iterator
from typing import Final

from django.db.models import Exists, Model, OuterRef

from table.books.audit import replay, stacks
from table.models import Entry, Hand, Round, Shoe, Stack, Table, Wager

BOOKS: Final[tuple[type[Model], ...]] = (Table, Shoe, Hand, Wager, Stack, Entry)


def faults() -> Iterator[str]:
    """Everything that is off. While a server runs, read it inside `one_moment`."""
    yield from _orphans()
    for table in Table.objects.iterator():
        try:
            for fault in _table_faults(table):
                yield f"Table {table.slug}, {fault}."
        except (TypeError, ValueError):  # SQLite lets any column hold any type.
            yield f"Table {table.slug}: a record holds the wrong type, so the rest went unchecked."


def _table_faults(table: Table) -> Iterator[str]:
    round_ = Round.objects.filter(table=table).first()
    if round_ is None:
        yield "the round: it is missing, so the table went unchecked"
        return
    yield from replay.faults(table, round_)
    yield from stacks.faults(table, round_)


def _orphans() -> Iterator[str]:
    """Records whose parent is gone, which a walk down from the tables would never reach."""
    for model in BOOKS:
        for field in model._meta.fields:
            if parent := field.related_model:
                linked = model._default_manager.filter(**{f"{field.name}__isnull": False})
                kept = Exists(parent._default_manager.filter(pk=OuterRef(field.attname)))
                for pk in linked.filter(~kept).values_list("pk", flat=True).iterator():
                    kind = str(model._meta.verbose_name).capitalize()
                    yield f"{kind} with id {pk}: its {field.name} is missing."
