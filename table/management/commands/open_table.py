"""`casino open_table`."""

from pathlib import Path
from typing import Any, Final

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.management import CommandError, CommandParser
from django.db import IntegrityError

from table import addresses
from table.management import database
from table.management.base import HouseCommand
from table.models import Squeeze, Table
from table.play import pit
from table.play.text import overlong, tidy
from table.rules import cardfile
from table.rules.amounts import so_many
from table.rules.bets import Game
from table.rules.quoting import abridged, quoted

# Each field's flag, and what it takes. Values reach the model as typed, and it judges them.
FLAGS: Final = {
    "name": ("--name", "TEXT"),
    "minimum": ("--min", "CHIPS"),
    "maximum": ("--max", "CHIPS"),
    "stack": ("--stack", "CHIPS"),
    "betting_seconds": ("--betting-seconds", "SECONDS"),
    "pace": ("--pace", "NUMBER"),
    "game": ("--game", "{" + ",".join(Game) + "}"),
    "side_bets": ("--side-bets", "A,B"),
    "squeeze": ("--squeeze", "{" + ",".join(Squeeze.values) + "}"),
}
# Each of these turns a field away from its default.
SWITCHES: Final = {
    "commission_boxes": (
        "--commission-boxes",
        "Pay Banker in full, and collect the commission later.",
    ),
    "fresh_stacks": ("--no-fresh-stacks", "Give no new stack to a guest who is under the minimum."),
    "listed": ("--unlisted", "Leave it out of the lobby."),
    "company_allowed": ("--no-company", "Forbid house guests."),
}
CAUSES: Final = {
    ("slug", "unique"): "That slug is taken by another table.",
    ("slug", "invalid"): "Use only the letters a to z, digits, hyphens and underscores.",
    ("pace", "invalid"): "Give a number, such as 1 or 0.5.",
    ("game", "invalid_choice"): f"Choose from {', '.join(Game)}.",
    ("squeeze", "invalid_choice"): f"Choose from {', '.join(Squeeze.values)}.",
}
NOT_UTF_8: Final = "It is not UTF-8 text. Save it as UTF-8 and try again."


class Command(HouseCommand):
    help = "Open a table, whether or not a server is running, and print its address."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="The end of the table's address.")
        for field in Table._meta.fields:
            if field.name in FLAGS:
                flag, takes = FLAGS[field.name]
                default = f" Default: {field.default}." if field.get_default() else ""
                parser.add_argument(
                    flag, dest=field.name, metavar=takes, help=f"{field.help_text}{default}"
                )
            elif field.name in SWITCHES:
                flag, does = SWITCHES[field.name]
                parser.add_argument(
                    flag, dest=field.name, action="store_const", const=not field.default, help=does
                )
        parser.add_argument(
            "--cards", metavar="FILE", help="Open a rehearsal: its first shoe is these cards."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        file = None if options["cards"] is None else _read_cards(options["cards"])
        fields = ("slug", *SWITCHES, *FLAGS)
        given = {name: options[name] for name in fields if options[name] is not None}
        row = Table(**given)
        if not overlong(row.name):  # The model refuses it as it is.
            row.name = tidy(row.name)
        side_bets = given.get("side_bets", "").lower().replace(",", " ").split()
        row.side_bets = list(dict.fromkeys(side_bets))
        database.prepare()
        try:
            pit.open_table(row, file.cards if file else None, order=pit.Order("casino open_table"))
        except ValidationError as refusal:
            raise CommandError(_in_one_line(refusal, given)) from None
        except IntegrityError:  # Another process took the slug after it was checked.
            raise CommandError(f"SLUG {row.slug!r}: {CAUSES['slug', 'unique']}") from None
        if file:
            self.stderr.write(_what_was_read(file), style_func=str)
        self.stdout.write(addresses.site() + row.get_absolute_url())


def _read_cards(path: str) -> cardfile.CardFile:
    flag = f"--cards {abridged(repr(path))}"
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(cardfile.LONGEST_FILE + 1)
        # UTF-16 without a byte-order mark decodes, with a NUL beside every letter.
        if "\0" in text:
            raise CommandError(f"{flag}: {NOT_UTF_8}")
        return cardfile.read(text)
    except UnicodeDecodeError:
        raise CommandError(f"{flag}: {NOT_UTF_8}") from None
    except OSError as error:
        raise CommandError(f"{flag}: {error.strerror}.") from None
    except cardfile.BadCardFile as error:
        raise CommandError(f"{flag}: {error}") from None


def _what_was_read(file: cardfile.CardFile) -> str:
    """A comment or a heading can take cards with it, and the host must be able to tell."""
    cards, headings = file
    said = f"Read {so_many(len(cards), 'card')}, starting {' '.join(cards[:4])}."
    if len(headings) == 1:
        return f"{said} Line {headings[0]} was taken as a heading."
    if headings:
        return f"{said} Lines {headings[0]} to {headings[-1]} were taken as headings."
    return said


def _in_one_line(refusal: ValidationError, given: dict[str, object]) -> str:
    parts = []
    for name, (error, *_) in refusal.error_dict.items():
        # Two rules span fields: the minimum against the other amounts, and boxes against the game.
        boxed = "commission" in error.messages[0]
        spanned = ("game",) if boxed else ("minimum", "maximum", "stack")
        names = spanned if name == NON_FIELD_ERRORS else (name,)
        typed = [
            f"{FLAGS[n][0] if n in FLAGS else 'SLUG'} {quoted(str(given[n]))}"
            for n in names
            if n in given
        ]
        cause = CAUSES.get((name, error.code or ""), error.messages[0])
        parts.append(f"{', '.join(typed)}: {' '.join(abridged(cause).split())}")
    return " ".join(parts)
