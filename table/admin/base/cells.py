"""How amounts, cards, bets and links are written in admin."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, Final

from django.contrib import admin
from django.db.models import Model
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode

from table.models import Guest, Table
from table.rules.amounts import in_chips
from table.rules.bets import BETS
from table.rules.cards import Card, rank, total

SUIT_SIGNS: Final = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def chips(field: str, heading: str) -> Callable[[Any, Model], str]:
    """A column that shows a field of hundredths in chips."""

    @admin.display(description=heading, ordering=field)
    def column(self: Any, row: Model) -> str:
        return in_chips(getattr(row, field))

    return column


def signed(amount: int) -> str:
    return f"+{in_chips(amount)}" if amount > 0 else in_chips(amount).replace("-", "−")


def time(at: datetime) -> str:
    """To the second, since a table may settle several hands in a minute."""
    return f"{timezone.localtime(at):%Y-%m-%d %H:%M:%S}"


def card(face: Card) -> str:
    shown = rank(face).replace("T", "10") + SUIT_SIGNS[face[-1]]
    return format_html('<span class="card suit-{}">{}</span>', face[-1], shown)


def cards(side: Sequence[Card]) -> str:
    faces = format_html_join(" ", "{}", ((card(face),) for face in side))
    return format_html('<span class="cards">{} = {}</span>', faces, total(side) or "Nothing")


def table_name(table: Table) -> str:
    """Every night has a Table 1."""
    name = f"{table.night}: {table}" if table.night else str(table)
    return f"{name} (rehearsal)" if table.rehearsal else name


def guest(row: Guest) -> str:
    # Isolated, so that a right-to-left name does not swallow its number.
    return link(row, format_html("<bdi>{}</bdi> #{}", row.name, row.pk))


def bet(key: str) -> str:
    return BETS[key].label


def number_in(text: str) -> int:
    """A row's number from an address, or 0."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else 0


def link(row: Model, text: object = None) -> str:
    """To a record's own page."""
    address = reverse(f"admin:table_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', address, row if text is None else text)


def list_link(model: type[Model], text: str, **lookups: int) -> str:
    address = reverse(f"admin:table_{model._meta.model_name}_changelist")
    return format_html('<a href="{}?{}">{}</a>', address, urlencode(lookups), text)
