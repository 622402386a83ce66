"""House guests: company for someone who would otherwise sit alone.

They act inside `advance`, through the same betting code and ledger, so they need no socket or task.
Their styles are given past winners only.
"""

from datetime import datetime, timedelta
from typing import Final

from django.utils.translation import gettext_noop

from table.models import Guest, Phase
from table.play import show
from table.play.chips import stacks
from table.play.hand import betting
from table.play.refusals import NoCompany
from table.play.seats import seating
from table.play.state import StackState, TableState
from table.rules.amounts import CHIP
from table.rules.styles import STYLES

# Spread round the table, so that they never look like a row.
FAVOURITE_SEATS: Final = (3, 9, 5, 10, 8, 2, 11, 1, 7, 6)
SECONDS_BETWEEN_BETS: Final = 0.6
BOLDEST: Final = 6
BOLDEST_IN_SECRET: Final = 20


def invite(table: TableState) -> None:
    if not show.company_allowed(table):
        raise NoCompany
    company = _seated(table)
    # One seat always stays free, so that the next person to come never has to ask for one.
    seats = sorted(seating.free_seats(table), key=FAVOURITE_SEATS.index)[:-1]
    if not (seats or company):
        raise NoCompany(gettext_noop("The last free seat is kept for a person."))
    leaving = [stack for stack in company if stack.leaving]
    for stack in leaving if seating.free_seats(table) else leaving[:-1]:
        seating.stay(table, stack)
    absent = [style for style in STYLES if all(s.guest.style != style for s in company)]
    for style, seat in zip(absent, seats, strict=False):
        seating.sit(table, house_guest(style), seat)


def keep_a_seat_free(table: TableState) -> None:
    company = _seated(table)
    if not company or seating.free_seats(table) or table.rehearsing:
        return
    if not any(stack.leaving for stack in company):
        seating.leave(table, company[-1])


def bets_to_come(table: TableState) -> list[tuple[StackState, datetime]]:
    """Each house guest who has yet to bet on this hand, and when they will."""
    opened_at = table.round.opened_at
    if table.round.phase != Phase.BETTING or opened_at is None or not (company := _seated(table)):
        return []
    gap = timedelta(seconds=SECONDS_BETWEEN_BETS * table.terms.pace)
    return [
        (stack, opened_at + gap * place)
        for place, stack in enumerate(company, start=1)
        if not stack.acted
    ]


def bet(table: TableState, stack: StackState) -> None:
    terms = table.terms
    if stack.spare < terms.minimum and not table.in_tournament:
        stacks.issue_fresh_stack(table, stack)
    units = STYLES[stack.guest.style]([hand.cards.winner for hand in table.hands], table.chance)
    least = 2 * CHIP if table.row.even_stakes else CHIP
    bets, left, unit = {}, stack.spare, terms.minimum * _nerve(table)
    for key, count in units.items():
        minimum, maximum = terms.bets[key].limits(terms.minimum, terms.maximum)
        if (stake := min(count * unit, maximum, left) // least * least) >= minimum:
            bets[key] = stake
            left -= stake
    stack.acted = True
    betting.place(table, stack, bets)


def withdraw_bets(table: TableState) -> None:
    """Take their bets back, so that they bet again under new limits."""
    for stack in _seated(table):
        betting.place(table, stack, {})
        stack.acted = False


def _nerve(table: TableState) -> int:
    """Nobody wins a tournament on the minimum, least of all at its end."""
    if not table.in_tournament:
        return 1
    return table.chance.randint(1, BOLDEST_IN_SECRET if table.secret_bets else BOLDEST)


def _seated(table: TableState) -> list[StackState]:
    return [stack for stack in table.seats.values() if stack.is_house]


def house_guest(style: str, number: int | None = None) -> Guest:
    """A rehearsal needs many of one style, so they have numbers."""
    # No cookie hashes to this key, so nobody can play as a house guest.
    name = f"{style} {number}" if number else style
    defaults = {"name": f"{name.title()} (house)", "style": style}
    return Guest.objects.get_or_create(key=f"house:{name}", defaults=defaults)[0]
