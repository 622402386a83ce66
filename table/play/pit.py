"""What a host does to tables."""

from collections.abc import Mapping, Sequence
from random import Random

import msgspec
from django.db import transaction
from django.utils import timezone

from table.models import Phase, Round, Table
from table.play import company, public, rounds, seating, shuffling
from table.play.changes import changing
from table.play.locked import SYSTEM_CHANCE, Clock
from table.rules import shoe as shoe_rules
from table.rules.cards import Card


@transaction.atomic
def open_table(
    row: Table,
    cards: Sequence[Card] | None = None,
    clock: Clock = timezone.now,
    chance: Random = SYSTEM_CHANCE,
) -> Table:
    """Save a new table, with bets open on its first hand. With `cards` it is a rehearsal.

    Raises `ValidationError` for settings that cannot work, or a slug that is taken.
    """
    row.rehearsal = cards is not None
    row.full_clean()
    row.save()
    order = shoe_rules.Shoe(tuple(cards or ()), rehearsal=True)
    shoe = shuffling.store(row, 1, order, clock()) if row.rehearsal else None
    if not (shoe and order.can_deal(0)):
        order = shoe_rules.shuffled(chance)
        shoe = shuffling.store(row, 2 if shoe else 1, order, clock())
    Round.objects.create(
        table=row,
        terms=msgspec.to_builtins(row.terms),
        phase=Phase.CLOSED,
        shoe=shoe,
        position=order.first_position,
    )
    with changing(row.pk, clock, chance) as table:
        rounds.open_bets(table)
    return row


def change_table(
    table_id: int,
    settings: Mapping[str, object],
    clock: Clock = timezone.now,
    chance: Random = SYSTEM_CHANCE,
) -> None:
    """Change some of a table's fields, `closed` among them.

    A hand that anyone has bet on keeps its terms, and one being dealt is finished before the
    table closes. Raises `ValidationError` for settings that cannot work.
    """
    with changing(table_id, clock, chance) as table:
        row, round_ = table.row, table.round
        shown = public.settings(table)
        for name, value in settings.items():
            setattr(row, name, value)
        row.full_clean()
        if public.settings(table) != shown:
            table.emit("table", table=public.settings(table))
        if not row.company_allowed:
            seating.dismiss_company(table)
        if round_.phase == Phase.CLOSED and not row.closed:
            rounds.open_bets(table)
        elif round_.phase == Phase.BETTING and row.closed:
            rounds.close_table(table)
        elif round_.phase == Phase.BETTING and round_.closes_at is None:
            if row.terms != table.terms:
                company.withdraw_bets(table)
            rounds.adopt_settings(table)
