"""`casino verify`."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from table.rules.amounts import so_many
from table.rules.quoting import abridged
from table.rules.record import LARGEST_BYTES, BadRecord
from table.rules.verification import at_other_prices, verify


class Command(BaseCommand):
    help = "Check a finished shoe's record against its seed. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A copy of /api/tables/SLUG/shoes/N.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                record = verify(opened.read(LARGEST_BYTES + 1))
        except OSError as error:
            raise CommandError(f"{abridged(str(file))} cannot be read: {error.strerror}.") from None
        except BadRecord as fault:
            raise CommandError(f"{file} does not verify: {fault}.") from None
        settled = so_many(len(record.hands), "settled hand")
        self.stdout.write(
            f"Shoe {record.shoe} at {record.table} holds: {settled}, {len(record.voids)} void "
            f"and {so_many(len(record.rest), 'card')} undealt "
            f"follow from the seed of commitment {record.commitment}."
        )
        if others := at_other_prices(record):
            self.stdout.write(
                f"Its prices are not this version's for: {', '.join(others)}. "
                "Compare them with what the table offered."
            )
