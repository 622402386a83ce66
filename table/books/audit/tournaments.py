"""Scores each tournament again, from its hands and the ledger."""

from collections import Counter
from collections.abc import Iterator, Mapping

from django.db.models import Max, Q, QuerySet, Sum

from table.books.audit.entries import Kind, undone
from table.models import Contestant, Entry, Hand, Night, Round, Tournament, Wager
from table.rules.amounts import CHIP, in_chips, so_many


def faults(night: Night) -> Iterator[str]:
    for tournament in night.tournaments.order_by("pk"):
        for fault in _tournament_faults(tournament):
            yield f"{tournament}: {fault}"


def _tournament_faults(tournament: Tournament) -> Iterator[str]:
    hands = Hand.objects.filter(table__night=tournament.night_id, terms__tournament=tournament.pk)
    minimums: dict[int, dict[int, int]] = {}
    for table, pk, minimum in hands.values_list("table", "pk", "terms__minimum"):
        minimums.setdefault(table, {})[pk] = minimum
    if (most := max(map(len, minimums.values()), default=0)) > tournament.hands:
        yield f"a table played {most} hands of its {tournament.hands}"
    playing = Round.objects.filter(tournament=tournament, hands_left__gt=0).count()
    if playing != tournament.tables_left:
        awaited = so_many(tournament.tables_left, "table")
        yield f"it waits for {awaited}, but {so_many(playing, 'has', 'have')} hands left"

    contestants = list(tournament.contestants.order_by("guest"))
    entries = Entry.objects.filter(tournament=tournament)
    place = ("stack__table", "stack__guest")
    took_part = {
        *entries.values_list(*place),
        *Wager.objects.filter(hand__in=hands).values_list(*place).distinct(),
    }
    for _, guest in sorted(took_part - {(c.table_id, c.guest_id) for c in contestants}):
        yield f"guest #{guest} took part at a table where they were not entered"
    for contestant in contestants:
        for fault in _contestant_faults(contestant, minimums.get(contestant.table_id, {})):
            yield f"guest #{contestant.guest_id} {fault}"


def _contestant_faults(contestant: Contestant, minimums: Mapping[int, int]) -> Iterator[str]:
    """`minimums` has the minimum of each of the tournament's hands at their table."""
    tournament = contestant.tournament
    own = Q(stack__table=contestant.table_id, stack__guest=contestant.guest_id)
    entries = Entry.objects.filter(own)
    wagers = Wager.objects.filter(own, hand__in=list(minimums))

    given = list(entries.filter(tournament=tournament, kind=Kind.TOURNAMENT_STACK))
    if [entry.amount for entry in given] != [tournament.stack * CHIP]:
        yield f"did not get exactly one stack of {tournament.stack:,}"
    elif last := entries.filter(wager__in=wagers, action=None).aggregate(pk=Max("pk"))["pk"]:
        fresh = entries.filter(kind=Kind.FRESH_STACK, pk__range=(given[0].pk, last))
        if fresh.exists():
            yield "took a fresh stack"

    forfeited = _total(entries.filter(tournament=tournament, kind=Kind.FORFEIT))
    reversals = Entry.objects.filter(wager__in=wagers, kind=Kind.REVERSAL)
    put_back = sum(map(undone, reversals))
    net = put_back - forfeited
    staked = Counter[int]()
    for hand, stake, returned in wagers.values_list("hand", "stake", "returned"):
        staked[hand] += stake
        net += returned - stake
    if contestant.net != net:
        made = f"their wagers, forfeits and reversals make {in_chips(net)}"
        yield f"is scored {in_chips(contestant.net)}, but {made}"

    if not minimums:
        return  # Only a settled hand records the minimum that forfeits were worked out from.
    minimum = max(minimums.values())
    due = sum(max(minimum - staked[hand], 0) for hand in minimums)
    # One who leaves pays at once for hands that have not been dealt, and may never be.
    most = due + max(tournament.hands - len(minimums), 0) * minimum
    # A forfeit takes only what there is, and a host's hand in the stack hides when that was little.
    adjusted = any(entries.filter(action__isnull=False, pk__gt=one.pk).exists() for one in given)
    # A reversal that found them at another table came too late to pay for a forfeit.
    may_be_short = adjusted or net - put_back == -tournament.stack * CHIP
    if forfeited > most or (forfeited < due and not may_be_short):
        yield f"forfeited {in_chips(forfeited)}, but the hands sat out cost {in_chips(due)}"


def _total(entries: QuerySet[Entry]) -> int:
    return int(entries.aggregate(total=Sum("amount", default=0))["total"])
