"""From the qualifying round to the final table."""

from collections import Counter

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext

from table.books import standings
from table.models import Action, Guest, Night, Round, Stack, Table, Tournament
from table.models.rounds import HAND_OPEN
from table.play.hand import lifecycle, settings
from table.play.pit import nights, tournaments
from table.play.pit.orders import Order
from table.play.seats import presence, queueing, seating
from table.play.show import announce
from table.play.state import TableState
from table.play.store import loading
from table.play.store.locks import lock_night
from table.rules.amounts import so_many


@transaction.atomic
def start_final(order: Order, night: Night) -> Tournament:
    """One transaction under every table's lock, so the finalists are all moved, or none is."""
    # The night's row, for its pin, is locked before its tables.
    event = _before_its_final(lock_night(night))
    playing = Round.objects.filter(table__night=night, phase__in=HAND_OPEN)
    if event.tables_left or playing.filter(tournament=event).exists():
        raise ValidationError(
            gettext("Some tables still have hands to play. Wait, or stop it early.")
        )
    ranked = standings.of_tournament(event)
    finalists = [row.tag for row in ranked if row.finalist]
    if not finalists:
        raise ValidationError(gettext("Nobody is left to play the final. Skip it."))
    order.log(Action.Kind.START_FINAL, so_many(len(finalists), "finalist"), night=night)
    # So that the books say why anyone who finished higher is not there, such as a ban.
    line = max(row.place for row in ranked if row.finalist)
    beaten = [row.tag for row in ranked[line:]] if len(finalists) == event.final_seats else []
    event.contestants.exclude(guest__in=finalists + beaten).update(passed_over=True)
    venue = _venue(night, event, finalists)
    if event.stack < venue.minimum:
        short = gettext("The stack of %(stack)s cannot cover the minimum. Lower the minimum first.")
        raise ValidationError(short % {"stack": f"{event.stack:,}"})
    Tournament.objects.filter(pk=event.pk).update(final_table=venue)
    Night.objects.filter(pk=night.pk).update(pinned=None)
    final = Tournament.objects.create(
        night=night,
        qualifying=event,
        final_table=venue,
        hands=event.final_hands or 0,
        stack=event.stack,
        secret_hands=event.secret_hands,
        tables_left=1,
        started_at=order.clock(),
    )
    for table_id in sorted({*nights.in_play(night), *tournaments.tables_in(event)} - {venue.pk}):
        with order.at(table_id) as table:
            announce.tournament(table)
            _call_away(table, finalists)
    with order.at(venue.pk) as table:
        _seat(table, final, finalists)
    return final


@transaction.atomic
def skip_final(order: Order, night: Night) -> None:
    """It goes on as a tournament of one round, in which equal results share a place."""
    event = _before_its_final(night)
    order.log(Action.Kind.SKIP_FINAL, night=night)
    Tournament.objects.filter(pk=event.pk).update(
        final_seats=None, final_hands=None, podium_at=order.clock()
    )
    for table_id in tournaments.tables_in(event):
        with order.at(table_id) as table:
            announce.tournament(table)


@transaction.atomic
def replace_finalist(order: Order, night: Night, guest: Guest, *, replaced: bool = True) -> None:
    """The next in line gets their seat. They keep their place among those who are not in it."""
    entry = _before_its_final(night).contestants.filter(guest=guest)
    if not entry.update(passed_over=replaced):
        raise ValidationError(gettext("That guest is not in the tournament."))
    order.log(Action.Kind.REPLACE_FINALIST, "on" if replaced else "off", night=night, guest=guest)
    nights.mark_standings(order, night)


def _before_its_final(night: Night) -> Tournament:
    event = tournaments.running(night)
    if event.final_table_id:
        raise ValidationError(gettext("The final has already begun."))
    if not event.final_seats:
        raise ValidationError(gettext("This tournament has no final."))
    return event


def _venue(night: Night, event: Tournament, finalists: list[int]) -> Table:
    """The open table from which fewest have to move, and if possible one that is not paused."""
    open_ = night.tables.filter(closed=False, round__tournament=event).select_related("round")
    seated = Stack.objects.filter(table__night=night, guest__in=finalists, seat__isnull=False)
    there = Counter(seated.values_list("table", flat=True))
    if not open_:
        raise ValidationError(gettext("This night is over: its tables are closed."))
    return max(open_, key=lambda row: (not row.round.paused_at, there[row.pk], -row.pk))


def _call_away(table: TableState, finalists: list[int]) -> None:
    for tag in finalists:
        # Or they would be given the seat that another finalist leaves.
        queueing.leave(table, tag)
        if stack := table.stack_of(tag):
            # A table that was reopened since the start deals ordinary hands.
            if table.bets_in_play(stack):
                raise ValidationError(gettext("A finalist has a bet in play. Wait for the hand."))
            seating.leave(table, stack, "elsewhere")


def _seat(table: TableState, final: Tournament, finalists: list[int]) -> None:
    for _, stack in table.seated():
        if stack.guest_id not in finalists:
            seating.leave(table, stack, "host")
    table.round.tournament, table.round.hands_left = final, final.hands
    for tag in finalists:
        guest = loading.guest(table, tag)
        seating.call_to_final(table, guest)
        if not guest.is_house:
            presence.await_page(table, tag, expected=True)
    # At once, though the last hand may still be being paid: nobody can then leave unentered.
    settings.adopt(table)
    lifecycle.reconsider(table)
