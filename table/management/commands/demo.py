"""`casino demo`."""

from typing import Any

from django.utils import timezone

from table import addresses
from table.management import database
from table.management.base import HouseCommand
from table.play.pit import demo


class Command(HouseCommand):
    help = "Open a table with house guests, late in a shoe, and print its address."

    def handle(self, *args: Any, **options: Any) -> None:
        database.prepare()
        table = demo.stage(timezone.now())
        self.stdout.write("The house guests are seated, a few hands before a change of shoe:")
        self.stdout.write(addresses.site() + table.get_absolute_url())
