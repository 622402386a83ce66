"""Opening tables, and changing their settings."""

from collections.abc import Mapping, Sequence
from copy import copy
from random import Random
from typing import Final

import msgspec
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from table.models import Action, Phase, Round, Shoe, Table
from table.models.codes import table_code
from table.play import show
from table.play.changes import changing
from table.play.hand import lifecycle, shuffling
from table.play.pit.orders import Order
from table.play.seats import seating
from table.play.show import announce
from table.play.state import SYSTEM_CHANCE, Clock
from table.rules.cards import Card

# What makes one table like another. The rest says which table it is, or who may come to it.
ALIKE: Final = (
    *("minimum", "maximum", "stack", "even_stakes", "fresh_stacks"),
    *("game", "commission_boxes", "side_bets"),
    *("betting_seconds", "pace", "squeeze", "company_allowed"),
)


@transaction.atomic
def open_table(
    row: Table,
    cards: Sequence[Card] | None = None,
    clock: Clock = timezone.now,
    chance: Random = SYSTEM_CHANCE,
    order: Order | None = None,
) -> Table:
    """Save a new table, with bets open on its first hand. With `cards` it is a rehearsal."""
    row.rehearsal = bool(cards)
    while Table.objects.filter(code=row.code).exists():
        row.code = table_code()
    row.full_clean()
    row.save()
    if order:
        order.log(Action.Kind.OPEN_TABLE, table=row, night=row.night)
    shoe = shuffling.commit_to(row, 1, clock(), chance, cards or ())
    if shoe.rehearsal and not shoe.order.can_deal(0):
        shoe.end(Shoe.Ending.LAST_HAND)
        shoe = shuffling.commit_to(row, 2, clock(), chance)
    Round.objects.create(
        table=row, terms=msgspec.to_builtins(row.terms), phase=lifecycle.FIRST_PHASE, shoe=shoe
    )
    with changing(row.pk, clock, chance) as table:
        lifecycle.between_hands(table)
    return row


def change_table(
    table_id: int,
    settings: Mapping[str, object],
    clock: Clock = timezone.now,
    chance: Random = SYSTEM_CHANCE,
    order: Order | None = None,
) -> None:
    """Change some of a table's fields, `closed` and `locked` among them.

    A hand that anyone has bet on keeps its terms, and is finished before the table closes.
    """
    with changing(table_id, clock, chance) as table:
        row = table.row
        shown = show.settings(table)
        changes = [
            f"{name}: {getattr(row, name)} → {value}"
            for name, value in settings.items()
            if getattr(row, name) != value
        ]
        # On a copy, since checking runs queries, and the table is written before each.
        wanted = copy(row)
        for name, value in settings.items():
            setattr(wanted, name, value)
        wanted.full_clean()
        if table.round.hands_left and wanted.terms.contest != row.terms.contest:
            raise ValidationError(
                gettext(
                    "Every table plays a tournament on the same limits, game and side bets. "
                    "Change them once this table's hands are played."
                )
            )
        for name in settings:
            setattr(row, name, getattr(wanted, name))
        if order and changes:
            order.log(Action.Kind.CHANGE_TABLE, "; ".join(changes), table=row)
        if show.settings(table) != shown:
            announce.settings(table)
        if table.round.phase == Phase.CLOSED and not row.closed:
            # A process that hears of the closing only now keeps its sockets, and no event has told
            # them that the pause and the queue ended with it.
            table.snapshots_for_all = True
        if not row.company_allowed:
            seating.dismiss_company(table)
        lifecycle.reconsider(table)
