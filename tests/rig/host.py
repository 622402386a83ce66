"""A host's hands on a real server's database: one `casino shell`, kept open to save its start."""

import itertools
import json
import subprocess
import sys
from datetime import timedelta

# One server outlives several hosts, and its slugs stay taken.
_numbers = itertools.count(1)


class Host:
    def __init__(self, server):
        self._shell = subprocess.Popen(
            [*server.command, "shell", "-v0", "-c", f"from {__name__} import obey; obey()"],
            env=server.environment,
            cwd=server.data,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._shell.communicate(timeout=20)

    def open(self, cards, **settings):
        slug = f"room-{next(_numbers)}"
        self._order("open", slug, cards=cards, **settings)
        return slug

    def night(self):
        """Its slug, which `open` takes as `night`."""
        slug = f"night-{next(_numbers)}"
        self._order("night", slug)
        return slug

    def change(self, slug, **settings):
        self._order("change", slug, **settings)

    def floor(self, slug, action, *details):
        """One of the actions in `table.play.pit.floor`."""
        self._order("floor", slug, action=action, details=details)

    def run(self, line):
        """A line of Python, with the models, `nights`, `people` and an `order` at hand."""
        self._order("run", "", line=line)

    def hurry(self, slug):
        """Make the crew's next step due. The server itself takes it, when it next looks."""
        self._order("hurry", slug)

    def age(self, slug, seat):
        """The guest in this seat has done nothing for a day."""
        self._order("age", slug, seat=seat)

    def _order(self, name, slug, /, **details):
        print(json.dumps([name, slug, details]), file=self._shell.stdin, flush=True)
        assert self._shell.stdout.readline() == "done\n"


def obey():
    """The shell's side."""
    from django.db import transaction
    from django.utils import timezone

    from table import models
    from table.models import Night, Table
    from table.play import pit
    from table.play.changes import changing
    from table.play.pit import floor, nights, people
    from table.play.store import flushing, loading

    for line in sys.stdin:
        name, slug, details = json.loads(line)
        if name == "open":
            cards = details.pop("cards")
            night = Night.objects.filter(slug=details.pop("night", "")).first()
            pit.open_table(Table(slug=slug, night=night, **details), cards and cards.split())
        elif name == "night":
            Night.objects.create(slug=slug, name="Gala", stack=1000, opened_at=timezone.now())
        elif name == "run":
            at_hand = {"nights": nights, "people": people, "order": pit.Order("host", "A test")}
            exec(details["line"], vars(models) | at_hand)
        elif name == "age":
            with changing(Table.objects.get(slug=slug).pk) as table:
                table.seats[details["seat"]].idle_since -= timedelta(days=1)
        elif name == "change":
            pit.change_table(Table.objects.get(slug=slug).pk, details)
        elif name == "floor":
            act, order = getattr(floor, details["action"]), pit.Order("host", "A test")
            act(order, Table.objects.get(slug=slug).pk, *details["details"])
        else:
            with transaction.atomic():
                table = loading.load(Table.objects.get(slug=slug).pk)
                if table.round.step_at:
                    table.round.step_at = table.round.wake_at = table.now
                flushing.conclude(table)
                flushing.write([flushing.take(table)])
        print("done", flush=True)
