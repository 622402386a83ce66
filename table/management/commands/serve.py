from typing import Any

from django.core.management import BaseCommand, call_command

from table.models import Table
from table.play import pit


class Command(BaseCommand):
    def add_arguments(self, parser: Any) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        from daphne.server import Server, twisted_loop

        from casino.asgi import application, house

        call_command("migrate", verbosity=0)
        if not Table.objects.exists():
            pit.open_table(Table(slug="main"))
        Server(
            application,
            [f"tcp:port={options['port']}:interface={options['host']}"],
            ready_callable=lambda: twisted_loop.call_soon(house.start),
        ).run()
