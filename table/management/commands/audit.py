"""`casino audit`."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from table.books import audit
from table.books.moment import one_moment
from table.management import database
from table.management.base import HouseCommand
from table.management.progress import Progress
from table.models import Entry, Hand, Shoe, Stack, Table, Wager
from table.rules.amounts import so_many

COUNTED = (
    (Table, "table", "tables"),
    (Shoe, "shoe", "shoes"),
    (Hand, "hand", "hands"),
    (Wager, "wager", "wagers"),
    (Stack, "stack", "stacks"),
    (Entry, "ledger entry", "ledger entries"),
)


class Command(HouseCommand):
    help = "Replay every recorded hand and check every stack. Safe to run during play."

    def handle(self, *args: Any, **options: Any) -> None:
        name = connection.settings_dict["NAME"]
        # Connecting would create it.
        if connection.vendor == "sqlite" and not Path(name).exists():
            raise CommandError(f"There is no database at {name}. Is CASINO_DATA right?")
        with one_moment():
            if database.needs_migrating():
                raise CommandError(
                    f"The database {name} is empty or from an older version. "
                    "`casino migrate` brings it up to date."
                )
            found = 0
            with Progress(self.stderr, "Auditing", audit.size) as progress:
                for fault in audit.faults(progress.advance):
                    progress.erase()
                    self.stdout.write(fault)
                    found += 1
            if not (found or Table.objects.exists()):
                raise CommandError(f"The database {name} has no tables, so nothing was checked.")
            checked = ", ".join(so_many(model.objects.count(), *noun) for model, *noun in COUNTED)
        if found:
            faults = so_many(found, "fault", "faults")
            raise CommandError(f"The books do not agree: {faults} in {checked}.")
        self.stdout.write(f"The books agree: {checked}.")
