"""`casino demo`."""

from typing import Any

from django.core.management import CommandParser
from django.urls import reverse
from django.utils import timezone

from table import addresses
from table.management import database
from table.management.base import HouseCommand
from table.play.pit import demo


class Command(HouseCommand):
    help = "Open a table with house guests, late in a shoe, and print its address."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--night",
            action="store_true",
            help="Also set up a rehearsal of a night of forty, and print its TV's address first.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        database.prepare()
        if options["night"]:
            self.stdout.write("A night of forty is rehearsed, in five minutes, once this is open:")
            self.stdout.write(
                addresses.site() + reverse("night_screen", args=[demo.rehearse().slug])
            )
        table = demo.stage(timezone.now())
        self.stdout.write("The house guests are seated, a few hands before a change of shoe:")
        self.stdout.write(addresses.site() + table.get_absolute_url())
