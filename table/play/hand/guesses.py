"""The gallery's guesses at the champion."""

from typing import Final

from django.utils.translation import gettext_noop

from table.models import Guess, Guest
from table.play.refusals import BetsClosed, NoSuchGuest, NotPossible
from table.play.seats import attendees
from table.play.state import TableState

TOO_LATE: Final = gettext_noop("Guesses are taken in the first half of a final.")
NO_FINALIST: Final = gettext_noop("That guest is not in the final.")
GALLERY_ONLY: Final = gettext_noop("Guesses are for the gallery, and you are in the final.")


def are_open(hands: int, hands_left: int | None) -> bool:
    return 2 * (hands_left or 0) > hands


def guess(table: TableState, guest: Guest, tag: int) -> None:
    final = table.round.tournament
    attendees.require_welcome(table, guest)
    if not (final and final.is_final and are_open(final.hands, table.round.hands_left)):
        raise BetsClosed(TOO_LATE)
    finalists = dict(final.contestants.values_list("guest", "pk"))
    if guest.pk in finalists:
        raise NotPossible(GALLERY_ONLY)
    if tag not in finalists:
        raise NoSuchGuest(NO_FINALIST)
    if Guess.objects.filter(final=final, guest=guest, pick=finalists[tag]).exists():
        return
    Guess.objects.update_or_create(final=final, guest=guest, defaults={"pick_id": finalists[tag]})
    table.round.standings_mark += 1
