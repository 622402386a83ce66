"""Checks what a tournament with a final adds: who went through, and what breaks its ties."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from django.db.models import Q, Subquery

from table.books import standings
from table.models import Contestant, Entry, Hand, Tournament, Wager


def faults(tournament: Tournament) -> Iterator[str]:
    if not tournament.keeps_courses:
        return
    hands = Hand.objects.filter(table__night=tournament.night_id, terms__tournament=tournament.pk)
    played: dict[int, list[int]] = defaultdict(list)
    for table, number in hands.order_by("number").values_list("table", "number"):
        played[table].append(number)
    won: dict[int, Counter[int]] = defaultdict(Counter)
    wagers = Wager.objects.filter(hand__in=hands)
    rows = wagers.values_list("stack__guest", "hand__number", "stake", "returned")
    for guest, number, stake, returned in rows.iterator():
        won[guest][number] += returned - stake
    # No record says between which two hands a reversal came.
    put_back = set(wagers.exclude(hand__reversal=None).values_list("stack__guest", flat=True))
    contestants = list(tournament.contestants.order_by("guest"))
    for one in contestants:
        tag, numbers, course = one.guest_id, played[one.table_id], [*map(int, one.course.split())]
        if len(course) != len(numbers):
            yield f"guest #{tag} has a score after {len(course)} of {len(numbers)} hands"
        elif tag not in put_back:
            scores = dict(zip(numbers, course, strict=True))
            if wrong := _first_wrong_score(scores, won[tag], one.net):
                yield f"guest #{tag} has a wrong score after hand {wrong}"
    if tournament.qualifying:
        yield from _final_faults(tournament, tournament.qualifying, contestants)
    elif tournament.final_table_id and not hasattr(tournament, "final"):
        yield "it has a final table, but no final"


def _first_wrong_score(scores: Mapping[int, int], won: Counter[int], net: int) -> int | None:
    """By hand. A score is what was won so far, less forfeits, which can only grow."""
    won_so_far, forfeited, in_all = 0, 0, won.total() - net
    for number, score in scores.items():
        won_so_far += won[number]
        if not forfeited <= won_so_far - score <= in_all:
            return number
        forfeited = won_so_far - score
    return None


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
    # The ledger's order tells which came first, since a clock can be set back.
    began = Entry.objects.filter(tournament=final).order_by("pk").values("pk")[:1]
    reversals = Entry.objects.filter(kind=Entry.Kind.REVERSAL, wager__hand__in=hands)
    if reversals.filter(pk__gt=Subquery(began)).exists():
        return
    willing = standings.qualifying_order(first, among=Q(passed_over=False))
    due, there = set(willing[: first.final_seats]), {one.guest_id for one in seated}
    for tag in sorted(there - due):
        yield f"guest #{tag} played it without qualifying"
    for tag in sorted(due - there):
        yield f"guest #{tag} qualified, and was left out"
