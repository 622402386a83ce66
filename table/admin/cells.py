"""How amounts, cards, bets and links are written in admin."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from django.contrib import admin
from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode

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


def cards(side: Sequence[Card]) -> str:
    faces = format_html_join(
        " ",
        '<span class="card suit-{}">{}{}</span>',
        ((card[-1], rank(card).replace("T", "10"), SUIT_SIGNS[card[-1]]) for card in side),
    )
    return format_html('<span class="cards">{} = {}</span>', faces, total(side) or "Nothing")


def bet(key: str) -> str:
    return BETS[key].label


def link(row: Model, text: object = None) -> str:
    """To a record's own page."""
    address = reverse(f"admin:table_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', address, row if text is None else text)


def list_link(model: type[Model], text: str, **lookups: int) -> str:
    address = reverse(f"admin:table_{model._meta.model_name}_changelist")
    return format_html('<a href="{}?{}">{}</a>', address, urlencode(lookups), text)
