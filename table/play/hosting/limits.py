"""How much guests may open. Hold the lobby's lock, so that no count is stale."""

from datetime import timedelta
from typing import Final

from django.conf import settings
from django.utils.translation import gettext_noop

from table.play.hosting.asking import Asker
from table.play.house import tallies
from table.play.lobby import opening
from table.play.refusals import NoTablesLeft, OverLimit

OPEN_NIGHTS_A_GUEST: Final = 5
TABLES_A_NIGHT: Final = 40
CLUBS_A_GUEST: Final = 20
ORDERS_A_MINUTE: Final = 120


def count_night(asker: Asker) -> None:
    open_ = asker.guest.nights_started.filter(tables__closed=False).distinct()
    if open_.count() >= OPEN_NIGHTS_A_GUEST:
        too_many = gettext_noop("You have %(most)s nights open already. Close one first.")
        raise OverLimit(too_many, most=OPEN_NIGHTS_A_GUEST)


def count_tables(asker: Asker, *, has: int, adding: int) -> None:
    if has + adding > TABLES_A_NIGHT:
        too_many = gettext_noop("A night can have at most %(most)s tables of ten.")
        raise OverLimit(too_many, most=TABLES_A_NIGHT)
    if opening.opened_by_guests() + adding > settings.GUEST_TABLES:
        raise NoTablesLeft
    _count_at_address(asker, adding)


def count_club(asker: Asker) -> None:
    if asker.guest.clubs_founded.count() >= CLUBS_A_GUEST:
        too_many = gettext_noop("One guest can found at most %(most)s clubs.")
        raise OverLimit(too_many, most=CLUBS_A_GUEST)
    _count_at_address(asker, 1)


def count_order(asker: Asker) -> None:
    """Each is kept in the log for good."""
    often = gettext_noop("That was too fast. Wait a moment and try again.")
    tallies.count(f"orders {asker.guest.pk}", ORDERS_A_MINUTE, asker.clock(), often)


def _count_at_address(asker: Asker, adding: int) -> None:
    if most := settings.NIGHT_RATE:
        crowd = gettext_noop("Too many tables have been started from here. Try again in an hour.")
        subject, hour = f"openings {asker.address}", timedelta(hours=1)
        tallies.count(subject, most, asker.clock(), crowd, adding=adding, window=hour)
