"""The write path for all but a Dealer's own table: admin, pages and management commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from table.models import Table
from table.play import rounds
from table.play.locked import SYSTEM_CHANCE, Clock, LockedTable

table_changed = Signal()
"""Sent after the commit, with `table_id` and `revision`."""


def lock_in_order(tables: QuerySet[Table]) -> list[Table]:
    """Whoever needs several tables takes them all first, so that no two can deadlock."""
    return list(tables.select_for_update(no_key=True, of=["self"]).order_by("pk"))


@contextmanager
def changing(
    table_id: int, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE, *, wait: bool = True
) -> Iterator[LockedTable]:
    """Lock a table and bring it to the present. Leaving the block saves it."""
    with transaction.atomic():
        table = LockedTable(table_id, clock, chance, wait=wait)
        # A step that keeps failing must not keep the host from pausing or voiding.
        if not table.round.fault:
            rounds.advance(table)
        yield table
        rounds.advance(table)
        if commit := table.save():
            transaction.on_commit(
                lambda: table_changed.send(None, table_id=table_id, revision=commit.revision)
            )
