"""A table kept from one batch to the next, as a Dealer keeps it, with no loop and no threads."""

from django.db import transaction
from msgspec import json

from table.live.dealers.batch import Batch
from table.live.dealers.database import do_together
from table.play import show
from table.play.store import loading


class Keeper:
    def __init__(self, table_id, lease, clock, chance):
        self.table_id, self.lease, self.clock, self.chance = table_id, lease, clock, chance
        self.kept = None

    def batch(self, agenda, sockets, heard):
        kept, self.kept = self.kept, None
        return Batch(
            self.table_id, self.lease, agenda, sockets, heard, kept, self.clock, self.chance
        )

    def decide(self, agenda, sockets, heard):
        """Call it inside a transaction, and `committed` after it."""
        [outcome] = do_together([self.batch(agenda, sockets, heard)])
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def committed(self, report):
        self.kept = report.table


def stored_snapshot(table_id, clock):
    """Read afresh from the database, and as a client would read it."""
    with transaction.atomic():
        return json.decode(json.encode(show.snapshot(loading.load(table_id, clock))))
