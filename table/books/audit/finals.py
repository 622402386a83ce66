"""Checks what a tournament with a final adds: who went through, and what breaks its ties."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Q

from table.books import standings
from table.models import Contestant, Hand, Tournament


def faults(tournament: Tournament) -> Iterator[str]:
    if not tournament.keeps_courses:
        return
    hands = Hand.objects.filter(table__night=tournament.night_id, terms__tournament=tournament.pk)
    played = Counter(hands.values_list("table", flat=True))
    contestants = list(tournament.contestants.order_by("guest"))
    for one in contestants:
        if (count := len(one.course.split())) != played[one.table_id]:
            yield f"guest #{one.guest_id} has a score after {count} of {played[one.table_id]} hands"
    if tournament.qualifying:
        yield from _final_faults(tournament, tournament.qualifying, contestants)
    elif tournament.final_table_id and not hasattr(tournament, "final"):
        yield "it has a final table, but no final"


def _final_faults(final: Tournament, first: Tournament, seated: list[Contestant]) -> Iterator[str]:
    promised = (first.final_hands, first.stack, first.secret_hands, first.final_table_id)
    if (final.hands, final.stack, final.secret_hands, final.final_table_id) != promised:
        yield "it is not the final that was announced"
    if first.tables_left:
        yield "it began before the qualifying round was played"
    if any(one.table_id != final.final_table_id for one in seated):
        yield "it was played at more than one table"
    hands = Hand.objects.filter(table__night=first.night_id, terms__tournament=first.pk)
    # A hand that is reversed after the final began changes the scores that chose it.
    if hands.filter(reversal__at__gte=final.started_at).exists():
        return
    willing = standings.qualifying_order(first, among=Q(passed_over=False))
    due, there = set(willing[: first.final_seats]), {one.guest_id for one in seated}
    for tag in sorted(there - due):
        yield f"guest #{tag} played it without qualifying"
    for tag in sorted(due - there):
        yield f"guest #{tag} qualified, and was left out"
