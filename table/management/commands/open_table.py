from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, call_command

from table import addresses
from table.models import Table
from table.play import pit


class Command(BaseCommand):
    def add_arguments(self, parser: Any) -> None:
        parser.add_argument("slug")
        parser.add_argument("--min", type=int, default=5, dest="minimum")
        parser.add_argument("--max", type=int, default=500, dest="maximum")
        parser.add_argument("--stack", type=int, default=1000)
        parser.add_argument("--betting-seconds", type=int, default=20)
        parser.add_argument("--pace", type=float, default=1)
        parser.add_argument("--squeeze", default="holder")
        parser.add_argument("--cards", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        fields = ("slug", "minimum", "maximum", "stack", "betting_seconds", "pace", "squeeze")
        cards = options["cards"] and options["cards"].read_text().split()
        table = pit.open_table(Table(**{name: options[name] for name in fields}), cards)
        self.stdout.write(addresses.site() + table.get_absolute_url())
