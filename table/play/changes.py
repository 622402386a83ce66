"""The write path for all but a Dealer's own table: admin, pages and management commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from table.play.hand import steps
from table.play.state import SYSTEM_CHANCE, Clock, TableState
from table.play.store import flushing
from table.play.store.transaction import Store

table_changed = Signal()
"""Sent after the commit, with `table_id` and `revision`."""


@contextmanager
def changing(
    table_id: int, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE, *, wait: bool = True
) -> Iterator[TableState]:
    """Lock a table and bring it to the present. Leaving the block saves it.

    Whatever changes a table, or a guest seated at it, must come this way. It moves the revision,
    which is all that tells a Dealer that the table in its memory is stale.
    """
    with (
        transaction.atomic(),
        Store() as store,
        store.deciding(table_id, clock, chance, wait=wait) as table,
    ):
        # A step that keeps failing must not keep the host from pausing or voiding.
        if not table.round.fault:
            steps.advance(table)
        yield table
        steps.advance(table)
        if commit := flushing.conclude(table):
            transaction.on_commit(
                lambda: table_changed.send(None, table_id=table_id, revision=commit.revision)
            )
