"""Starting, stopping and ending a night's tournament."""

from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext

from table.models import Action, Night, Table, Tournament
from table.models.rounds import BETS_IN_PLAY
from table.models.tables import MOST_CHIPS
from table.play.hand import lifecycle, tournament
from table.play.pit.orders import Order
from table.play.show import announce
from table.play.store.locks import lock_in_order
from table.rules.amounts import so_many

MOST_HANDS: Final = 500


@transaction.atomic
def start_tournament(order: Order, night: Night, hands: int, stack: int) -> Tournament:
    """Each table begins at once, or after a hand that has bets on it."""
    detail = f"{so_many(hands, 'hand')}, {so_many(stack, 'chip')} each"
    order.log(Action.Kind.START_TOURNAMENT, detail, night=night)
    rows = lock_in_order(night.tables.filter(closed=False))
    if night.tournaments.filter(ended=False).exists():
        raise ValidationError(
            gettext("This night's tournament must be ended before another starts.")
        )
    if not 1 <= hands <= MOST_HANDS:
        raise ValidationError(
            gettext("A tournament has 1 to %(most)s hands.") % {"most": MOST_HANDS}
        )
    if not night.purses.filter(table__in=rows).exists():
        raise ValidationError(gettext("Nobody is seated yet."))
    if len({row.terms.contest for row in rows}) > 1:
        raise ValidationError(
            gettext("Give every table the same limits, game and side bets first.")
        )
    if not rows[0].minimum <= stack <= MOST_CHIPS:
        raise ValidationError(
            gettext("The stack must be from %(least)s to %(most)s chips.")
            % {"least": rows[0].minimum, "most": f"{MOST_CHIPS:,}"}
        )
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
        raise ValidationError(
            gettext("Some tables still have hands to play. Wait, or stop it early.")
        )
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
        raise ValidationError(gettext("This night has no tournament under way."))
    return event


def _tables_in(event: Tournament) -> list[int]:
    return list(Table.objects.filter(round__tournament=event).values_list("pk", flat=True))
