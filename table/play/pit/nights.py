"""Starting a night, and its tournaments."""

from collections.abc import Mapping
from itertools import count
from math import ceil
from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import slugify

from table.models import Action, Night, Table, Tournament
from table.models.codes import night_code
from table.models.rounds import BETS_IN_PLAY
from table.models.tables import MOST_CHIPS
from table.play.hand import lifecycle, tournament
from table.play.pit.orders import Order
from table.play.pit.tables import open_table
from table.play.show import announce
from table.play.store.locks import lock_in_order
from table.play.text import tidy
from table.rules.amounts import so_many
from table.rules.seats import SEATS

MOST_GUESTS: Final = 500
MOST_HANDS: Final = 500


@transaction.atomic
def start_night(order: Order, name: str, heads: int, settings: Mapping[str, object]) -> Night:
    """Open a night with seats for `heads` guests. `settings` are fields for each of its tables."""
    if not 1 <= heads <= MOST_GUESTS:
        raise ValidationError(f"A night is for 1 to {MOST_GUESTS} guests.")
    name = tidy(name)
    night = Night(name=name, stack=Table(**settings).stack, opened_at=order.clock())
    night.slug = _free_slug(slugify(name) or "night")
    while Night.objects.filter(code=night.code).exists():
        night.code = night_code()
    night.full_clean()
    night.save()
    order.log(Action.Kind.START_NIGHT, f"for {so_many(heads, 'guest')}", night=night)
    for number in range(ceil(heads / len(SEATS))):
        add_table(order.part(number), night, settings)
    return night


@transaction.atomic
def add_table(order: Order, night: Night, settings: Mapping[str, object]) -> Table:
    if night.tournaments.filter(ended=False).exists():
        raise ValidationError("End the tournament before adding a table.")
    number = night.tables.count() + 1
    settings = {"stack": night.stack, **settings}
    row = Table(slug=f"{night.slug}-{number}", name=f"Table {number}", night=night, **settings)
    return open_table(row, None, order.clock, order.chance, order)


@transaction.atomic
def start_tournament(order: Order, night: Night, hands: int, stack: int) -> Tournament:
    """Each table begins at once, or after a hand that has bets on it."""
    detail = f"{so_many(hands, 'hand')}, {so_many(stack, 'chip')} each"
    order.log(Action.Kind.START_TOURNAMENT, detail, night=night)
    rows = lock_in_order(night.tables.filter(closed=False))
    if night.tournaments.filter(ended=False).exists():
        raise ValidationError("This night's tournament must be ended before another starts.")
    if not 1 <= hands <= MOST_HANDS:
        raise ValidationError(f"A tournament has 1 to {MOST_HANDS} hands.")
    if not night.purses.filter(table__in=rows).exists():
        raise ValidationError("Nobody is seated yet.")
    if len({row.terms.contest for row in rows}) > 1:
        raise ValidationError("Give every table the same limits, game and side bets first.")
    if not rows[0].minimum <= stack <= MOST_CHIPS:
        raise ValidationError(f"The stack must be from {rows[0].minimum} to {MOST_CHIPS:,} chips.")
    event = Tournament.objects.create(
        night=night, hands=hands, stack=stack, tables_left=len(rows), started_at=order.clock()
    )
    for row in rows:
        with order.at(row.pk) as table:
            table.round.tournament, table.round.hands_left = event, hands
            lifecycle.reconsider(table)
            if not table.in_tournament:
                # Fresh stacks and company stop now, though its first hand is yet to come.
                announce.settings(table)
    return event


@transaction.atomic
def stop_tournament(order: Order, night: Night) -> None:
    """Go to the podium early. A hand with bets on it or cards out is played, and counts."""
    order.log(Action.Kind.STOP_TOURNAMENT, night=night)
    for table_id in _tables_in(_running(night)):
        with order.at(table_id) as table:
            begun = table.round.phase in BETS_IN_PLAY or any(s.bets for s in table.seats.values())
            if table.in_tournament and table.round.closes_at and not begun:
                # The countdown began by itself, and nobody has bet.
                table.round.closes_at = None
                announce.clocks(table)
            tournament.set_hands_left(table, 1 if begun and table.in_tournament else 0)
            lifecycle.reconsider(table)


@transaction.atomic
def end_tournament(order: Order, night: Night) -> None:
    """Back to open play, each guest with the chips that they finished on."""
    order.log(Action.Kind.END_TOURNAMENT, night=night)
    event = _running(night)
    if not event.finished:
        raise ValidationError("Some tables still have hands to play. Wait, or stop it early.")
    Tournament.objects.filter(pk=event.pk).update(ended=True)
    for table_id in _tables_in(event):
        with order.at(table_id) as table:
            table.round.tournament = table.round.hands_left = None
            announce.tournament(table)
            # Fresh stacks and company are back now, even where no new hand opens to say so.
            announce.settings(table)
            lifecycle.reconsider(table)


def _running(night: Night) -> Tournament:
    lock_in_order(night.tables.all())
    event = night.tournaments.filter(ended=False).first()
    if event is None:
        raise ValidationError("This night has no tournament under way.")
    return event


def _tables_in(event: Tournament) -> list[int]:
    return list(Table.objects.filter(round__tournament=event).values_list("pk", flat=True))


def _free_slug(base: str) -> str:
    """One that no night has, and that no table's slug begins with."""
    slugs = (base if number == 1 else f"{base}{number}" for number in count(1))
    return next(
        slug
        for slug in slugs
        if not Night.objects.filter(slug=slug).exists()
        and not Table.objects.filter(slug__startswith=f"{slug}-").exists()
    )
