"""Whether a guest who has no seat at a table may have one."""

from django.utils.translation import gettext_noop

from table.models import Contestant, Guest, Purse, Stack, Tournament
from table.play.chips import purses
from table.play.refusals import OneEntry, SeatedElsewhere, TableLocked
from table.play.seats import attendees
from table.play.state import TableState


def admit(table: TableState, guest: Guest) -> Purse | None:
    """Refuse them, or return the purse that they bring to a table of a night."""
    round_ = table.round
    if table.in_final:
        raise OneEntry(gettext_noop("This is the final table. You can watch it."))
    if guest.is_house:
        return None
    attendees.require_welcome(table, guest)
    if table.row.locked and not _has_played(table, guest):
        raise TableLocked
    purse = purses.locked(table, guest)
    if round_.hands_left and _has_entered(table, guest):
        raise OneEntry
    if round_.hands_left == 0 and not (_has_entered(table, guest) or _finished(table)):
        raise OneEntry(gettext_noop("This table deals no more tournament hands. Choose another."))
    if purse and purse.table:
        raise SeatedElsewhere(table=str(purse.table))
    return purse


def _has_played(table: TableState, guest: Guest) -> bool:
    """A private night is locked as a whole."""
    row = table.row
    stacks = Stack.objects.filter(guest=guest)
    return (
        stacks.filter(table__night=row.night_id) if row.is_private else stacks.filter(table=row)
    ).exists()


def _has_entered(table: TableState, guest: Guest) -> bool:
    return Contestant.objects.filter(tournament=table.round.tournament_id, guest=guest).exists()


def _finished(table: TableState) -> bool:
    return Tournament.objects.filter(pk=table.round.tournament_id or 0, tables_left=0).exists()
