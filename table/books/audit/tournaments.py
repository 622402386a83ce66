"""Scores each tournament again, from its hands and the ledger."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain

from django.db.models import F, Max, Q, QuerySet

from table.books.audit import finals
from table.books.audit.entries import Kind, undone
from table.books.audit.records import OfNights
from table.models import Contestant, Entry, Hand, Night, Round, Tournament, Wager
from table.rules.amounts import CHIP, in_chips, so_many

_PLACE = ("stack__table", "stack__guest")


@dataclass(slots=True)
class _Part:
    """What the books hold of one guest's tournament, at one table."""

    given: list[tuple[int, int]] = field(default_factory=list)
    """The entry and amount of each stack that it gave them."""
    forfeited: int = 0
    staked: Counter[int] = field(default_factory=Counter)
    """On each hand."""
    won: int = 0
    put_back: int = 0
    last_settled: int = 0
    """This and the rest are entries' keys."""
    last_ordered: int = 0
    fresh_stacks: list[int] = field(default_factory=list)


def faults(night: Night, read: OfNights | None = None) -> Iterator[str]:
    for tournament in (read or OfNights([night])).tournaments.of(night.pk):
        for fault in chain(_tournament_faults(tournament), finals.faults(tournament)):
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
    parts = _parts(tournament, hands)
    for _, guest in sorted(parts.keys() - {(c.table_id, c.guest_id) for c in contestants}):
        yield f"guest #{guest} took part at a table where they were not entered"
    for contestant in contestants:
        part = parts.get((contestant.table_id, contestant.guest_id), _Part())
        for fault in _contestant_faults(contestant, part, minimums.get(contestant.table_id, {})):
            yield f"guest #{contestant.guest_id} {fault}"


def _parts(tournament: Tournament, hands: QuerySet[Hand]) -> dict[tuple[int, int], _Part]:
    """Of all who took part, by table and guest."""
    parts: dict[tuple[int, int], _Part] = defaultdict(_Part)
    own = Entry.objects.filter(tournament=tournament)
    for table, guest, pk, kind, amount in own.values_list(*_PLACE, "pk", "kind", "amount"):
        part = parts[table, guest]
        if kind == Kind.TOURNAMENT_STACK:
            part.given.append((pk, amount))
        part.forfeited += amount if kind == Kind.FORFEIT else 0

    wagers = Wager.objects.filter(hand__in=hands)
    rows = wagers.values_list(*_PLACE, "hand__table", "hand", "stake", "returned")
    for table, guest, dealt_at, hand, stake, returned in rows.iterator():
        part = parts[table, guest]
        if dealt_at == table:
            part.staked[hand] += stake
            part.won += returned - stake

    paid = Entry.objects.filter(wager__in=wagers.filter(stack__table=F("hand__table")))
    settled = paid.filter(stack=F("wager__stack"), action=None).values_list(*_PLACE)
    for table, guest, pk in settled.annotate(Max("pk")):
        parts[table, guest].last_settled = pk
    reversals = paid.filter(kind=Kind.REVERSAL)
    for entry in reversals.annotate(at_table=F("wager__stack__table"), of=F("wager__stack__guest")):
        parts[entry.at_table, entry.of].put_back += undone(entry)

    outside = Entry.objects.filter(
        Q(kind=Kind.FRESH_STACK) | Q(action__isnull=False),
        stack__table__in=tournament.contestants.values("table"),
    )
    for table, guest, pk, kind, action in outside.values_list(*_PLACE, "pk", "kind", "action"):
        if found := parts.get((table, guest)):
            found.fresh_stacks += [pk] if kind == Kind.FRESH_STACK else []
            found.last_ordered = max(found.last_ordered, 0 if action is None else pk)
    return parts


def _contestant_faults(
    contestant: Contestant, part: _Part, minimums: Mapping[int, int]
) -> Iterator[str]:
    """`minimums` has the minimum of each of the tournament's hands at their table."""
    tournament, forfeited = contestant.tournament, part.forfeited
    if [amount for _, amount in part.given] != [tournament.stack * CHIP]:
        yield f"did not get exactly one stack of {tournament.stack:,}"
    elif any(part.given[0][0] <= pk <= part.last_settled for pk in part.fresh_stacks):
        yield "took a fresh stack"

    net = part.won + part.put_back - forfeited
    if contestant.net != net:
        made = f"their wagers, forfeits and reversals make {in_chips(net)}"
        yield f"is scored {in_chips(contestant.net)}, but {made}"

    if not minimums:
        return  # Only a settled hand records the minimum that forfeits were worked out from.
    minimum = max(minimums.values())
    due = sum(max(minimum - part.staked[hand], 0) for hand in minimums)
    # One who leaves pays at once for hands that have not been dealt, and may never be.
    most = due + max(tournament.hands - len(minimums), 0) * minimum
    # A forfeit takes only what there is, and a host's hand in the stack hides when that was little.
    adjusted = any(part.last_ordered > pk for pk, _ in part.given)
    # A reversal that found them at another table came too late to pay for a forfeit.
    may_be_short = adjusted or net - part.put_back == -tournament.stack * CHIP
    if forfeited > most or (forfeited < due and not may_be_short):
        yield f"forfeited {in_chips(forfeited)}, but the hands sat out cost {in_chips(due)}"
