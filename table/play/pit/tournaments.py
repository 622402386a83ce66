"""Starting, stopping and ending a night's tournament."""

from typing import Final, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext

from table.models import Action, Night, Stack, Table, Tournament
from table.models.rounds import BETS_IN_PLAY
from table.models.tables import MOST_CHIPS
from table.play.hand import lifecycle, tournament
from table.play.pit.orders import Order
from table.play.show import announce
from table.play.store.locks import lock_in_order
from table.rules.amounts import so_many
from table.rules.seats import SEATS

MOST_HANDS: Final = 500
FINAL_SEATS: Final = range(2, len(SEATS) + 1)
# Between the steps of the podium, at pace 1 or slower.
PODIUM_SECONDS: Final = 8.0
QUICKEST_FINAL_PODIUM_SECONDS: Final = 2.0


class FinalTable(NamedTuple):
    seats: int
    hands: int


@transaction.atomic
def start_tournament(
    order: Order,
    night: Night,
    hands: int,
    stack: int,
    *,
    final: FinalTable | None = None,
    secret_hands: int = 0,
    podium_by_hand: bool = False,
) -> Tournament:
    """Each table begins at once, or after a hand that has bets on it."""
    detail = f"{so_many(hands, 'hand')}, {so_many(stack, 'chip')} each"
    if final:
        detail += f", then {so_many(final.hands, 'hand')} for the best {final.seats}"
    if secret_hands:
        detail += f", with the last {secret_hands} secret"
    order.log(Action.Kind.START_TOURNAMENT, detail, night=night)
    rows = lock_in_order(night.tables.filter(closed=False))
    if night.tournaments.filter(ended=False).exists():
        raise ValidationError(
            gettext("This night's tournament must be ended before another starts.")
        )
    _check_rounds(hands, final, secret_hands)
    seated = Stack.objects.filter(table__in=rows, seat__isnull=False)
    if not (seated if night.rehearsal else seated.filter(guest__style="")).exists():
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
    step = max(PODIUM_SECONDS * min(rows[0].pace, 1), QUICKEST_FINAL_PODIUM_SECONDS if final else 0)
    event = Tournament.objects.create(
        night=night,
        hands=hands,
        stack=stack,
        tables_left=len(rows),
        started_at=order.clock(),
        secret_hands=secret_hands,
        final_seats=final.seats if final else None,
        final_hands=final.hands if final else None,
        podium_seconds=None if podium_by_hand else step,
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
    """End the present round early. A hand with bets on it or cards out is played, and counts."""
    order.log(Action.Kind.STOP_TOURNAMENT, night=night)
    for table_id in tables_in(running(night)):
        with order.at(table_id) as table:
            begun = table.round.phase in BETS_IN_PLAY or any(s.bets for s in table.seats.values())
            if table.in_tournament and table.round.closes_at and not begun:
                # The countdown began by itself, and nobody has bet.
                table.round.closes_at = None
                announce.clocks(table)
            was_secret = table.secret_bets
            tournament.set_hands_left(table, 1 if begun and table.in_tournament else 0)
            # It has become the last hand, so its bets are hidden from here on.
            table.snapshots_for_all |= table.secret_bets and not was_secret
            lifecycle.reconsider(table)


@transaction.atomic
def end_tournament(order: Order, night: Night) -> None:
    """Back to open play, each guest with the chips that they finished on."""
    order.log(Action.Kind.END_TOURNAMENT, night=night)
    event = running(night)
    if event.awaits_final and night.is_open:
        raise ValidationError(gettext("The final has yet to be played. Start it, or skip it."))
    if not (event.finished or event.awaits_final):
        raise ValidationError(
            gettext("Some tables still have hands to play. Wait, or stop it early.")
        )
    night.tournaments.filter(ended=False).update(ended=True)
    for table_id in tables_in(event):
        with order.at(table_id) as table:
            table.round.tournament = table.round.hands_left = None
            announce.tournament(table)
            # Fresh stacks and company are back now, even where no new hand opens to say so.
            announce.settings(table)
            lifecycle.reconsider(table)


def running(night: Night) -> Tournament:
    """It takes the locks of all the night's tables."""
    lock_in_order(night.tables.all())
    event = night.contest_under_way()
    if event is None:
        raise ValidationError(gettext("This night has no tournament under way."))
    return event


def tables_in(event: Tournament) -> list[int]:
    either = Q(round__tournament=event) | Q(round__tournament__qualifying=event)
    return list(Table.objects.filter(either).values_list("pk", flat=True))


def _check_rounds(hands: int, final: FinalTable | None, secret_hands: int) -> None:
    most = {"most": MOST_HANDS}
    if not 1 <= hands <= MOST_HANDS:
        raise ValidationError(gettext("A tournament has 1 to %(most)s hands.") % most)
    if final and not 1 <= final.hands <= MOST_HANDS:
        raise ValidationError(gettext("A final has 1 to %(most)s hands.") % most)
    if final and final.seats not in FINAL_SEATS:
        raise ValidationError(gettext("A final table has 2 to 10 seats."))
    if not 0 <= secret_hands <= MOST_HANDS:
        raise ValidationError(gettext("Secret hands: give a number up to %(most)s.") % most)
