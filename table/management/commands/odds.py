"""`casino odds`."""

import json
from argparse import ArgumentTypeError
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Final

from django.core.management import BaseCommand, CommandParser

from table.rules.amounts import so_many
from table.rules.odds import Reckoning, full_shoe, reckon
from table.rules.quoting import quoted
from table.rules.shoe import DECKS

MOST_DECKS: Final = 1000
PLACES: Final = 4


class Command(BaseCommand):
    help = "Print the exact odds of every bet in a fresh shoe. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--decks",
            type=_decks,
            default=DECKS,
            metavar="N",
            help=f"Decks in the shoe, from 1 to {MOST_DECKS}. Default: {DECKS}.",
        )
        parser.add_argument("--json", action="store_true", help="Print outcomes and edges as JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        found = reckon(full_shoe(options["decks"]))
        if options["json"]:
            edges = {name: _percent(odds.edge) for name, odds in found.bets.items()}
            self.stdout.write(json.dumps({"outcomes": found.outcomes, "edges": edges}, indent=2))
        else:
            self.stdout.write("\n".join(_table(found, options["decks"])))


def _decks(text: str) -> int:
    try:
        if 1 <= (decks := int(text)) <= MOST_DECKS:
            return decks
    except ValueError:
        pass
    raise ArgumentTypeError(f"{quoted(text, 20)} is not a whole number from 1 to {MOST_DECKS}")


def _table(found: Reckoning, decks: int) -> Iterator[str]:
    draws = sum(found.outcomes.values())
    names, digits = max(map(len, found.bets)), len(f"{draws:,}")
    yield f"{so_many(decks, 'deck')}: {draws:,} ordered draws of six cards."
    yield ""
    yield f"{'Winner':{names}}{'Chance':>12}  {'Draws':>{digits}}"
    for winner, ways in found.outcomes.items():
        yield f"{winner:{names}}{_column(Fraction(ways, draws))}  {ways:{digits},}"
    yield ""
    yield f"{'Bet':{names}}{'Wins':>12}{'Pushes':>12}{'House edge':>12}"
    for name, odds in found.bets.items():
        yield f"{name:{names}}{_column(odds.win)}{_column(odds.push)}{_column(odds.edge)}"


def _column(share: Fraction) -> str:
    return f"{_percent(share):11.{PLACES}f}%"


def _percent(share: Fraction) -> float:
    return float(round(share * 100, PLACES))
