"""A contestant's chips for a tournament. Any hand of it that they do not play costs the minimum."""

from typing import Final

from table.models import Contestant, Entry, Tournament
from table.play.chips import ledger
from table.play.state import StackState, TableState
from table.play.store import rows
from table.rules.amounts import CHIP

NOTE_COURSES: Final = (
    "UPDATE table_contestant SET course = course || ' ' || net"
    " WHERE tournament_id = %s AND table_id = %s"
)


def enter_all(table: TableState, stacks: list[StackState]) -> Tournament:
    """Exchange whatever each holds for the tournament's stack."""
    tournament = table.round.tournament
    if tournament is None:
        raise RuntimeError("There is no tournament to enter.")
    at = {"tournament_id": tournament.pk, "table_id": table.row.pk}
    rows.insert(*(Contestant(guest_id=stack.guest_id, **at) for stack in stacks))
    chips = tournament.stack * CHIP
    for stack in stacks:
        ledger.collect_box(table, stack)
        ledger.move(table, stack, Entry.Kind.HANDED_IN, -stack.chips, tournament=tournament)
        ledger.move(table, stack, Entry.Kind.TOURNAMENT_STACK, chips, tournament=tournament)
    return tournament


def enter(table: TableState, stack: StackState) -> None:
    """A latecomer pays for the hands that they have missed."""
    tournament = enter_all(table, [stack])
    # Counted, since a host who stops the tournament early cuts `hands_left` short.
    latest = table.row.hands.order_by("-number").values_list("terms", flat=True)
    missed = sum(terms.get("tournament") == tournament.pk for terms in latest[: tournament.hands])
    taken = ledger.forfeit(table, stack, missed * table.terms.minimum)
    if tournament.keeps_courses:
        paid = (min(hand * table.terms.minimum, taken) for hand in range(1, missed + 1))
        own = Contestant.objects.filter(tournament=tournament, guest=stack.guest_id)
        own.update(course="".join(f" {-so_far}" for so_far in paid))


def note_courses(table: TableState) -> None:
    """A hand has been played. Those who have left this table stand still."""
    if (tournament := table.round.tournament) and tournament.keeps_courses:
        rows.run(NOTE_COURSES, tournament.pk, table.row.pk)


def withdraw(table: TableState, stack: StackState) -> None:
    """Leaving is sitting out every hand that is left, so a leader gains nothing by it."""
    ledger.forfeit(table, stack, (table.round.hands_left or 0) * table.terms.minimum)
