"""The rows of each export, headings first.

They are read a batch at a time, each by a query of its own, so between batches no cursor or
transaction is open, however slowly they are asked for.
"""

import heapq
from collections.abc import Iterator
from datetime import datetime
from operator import itemgetter
from typing import Any, Final

from django.db.models import F, Max, Q, QuerySet, Sum

from table.books import booking, explanations, standings
from table.books.scope import Scope
from table.books.spreadsheet import Row, chips, local, text
from table.models import Entry, Hand, Night, Table, VoidHand, Wager
from table.rules.hand import Side

BATCH: Final = 500


def hands(scope: Scope, *, house_guests: bool = True) -> Iterator[Row]:
    here = scope.at_tables("table")
    settled = Hand.objects.filter(here, scope.on_days("settled_at"))
    void = VoidHand.objects.filter(here, scope.on_days("action__at"))
    return these_hands(settled, void, house_guests=house_guests)


def these_hands(
    settled: QuerySet[Hand], void: QuerySet[VoidHand], *, house_guests: bool
) -> Iterator[Row]:
    yield (
        *("Time", "Zone", "Night", "Table", "Shoe", "Hand", "Status", "Game"),
        *("Player cards", "Banker cards", "Player total", "Banker total", "Winner"),
        *("Staked", "Commission", "House result", "By", "Reason"),
    )
    counted = booking.counted(house_guests=house_guests)
    for at, row in heapq.merge(_settled(settled, counted), _void(void), key=itemgetter(0)):
        yield (*local(at), *row)


def ledger(scope: Scope, *, house_guests: bool = True) -> Iterator[Row]:
    return these_entries(scope.entries().filter(booking.counted(house_guests=house_guests)))


def these_entries(entries: QuerySet[Entry]) -> Iterator[Row]:
    yield (
        *("Entry", "Time", "Zone", "Night", "Table", "Guest number", "Guest", "House guest"),
        *("Kind", "From", "To", "Change to stack", "Hand", "Bet", "For", "By", "Reason"),
        *("Stack at", "House result"),
    )
    whole = Entry.objects.select_related(*explanations.RELATED).defer("wager__hand__terms")
    for batch in _batches(entries, whole.annotate(result=booking.HOUSE_RESULT)):
        for entry in batch:
            guest, wager, action = entry.stack.guest, entry.wager, entry.action
            yield (
                *(entry.pk, *local(entry.at), *_place(booking.table_of(entry))),
                *(guest.pk, text(guest.name), "yes" if guest.is_house else "no"),
                *(entry.kind, entry.source, entry.target, chips(explanations.gain(entry))),
                *((wager.hand.number, wager.bet) if wager else (None, None)),
                text(explanations.explain(entry)),
                *((text(action.by), text(action.reason)) if action else (None, None)),
                *(text(entry.stack.table), chips(entry.result)),
            )


def rankings(scope: Scope) -> Iterator[Row]:
    """As they stand now, whatever the scope's dates."""
    yield ("Night", "Table", "Tournament", "Place", "Guest number", "Guest", "Net result")
    for of, places in _contests(scope):
        for one in places:
            yield (*of, one.place, one.tag, text(one.name), chips(one.net))


def _contests(scope: Scope) -> Iterator[tuple[Row, list[standings.Standing]]]:
    if not scope.table:
        played = Night.objects.filter(rehearsal=False).order_by("pk")
        for night in [scope.night] if scope.night else list(played):
            for number, event in enumerate(night.contests, start=1):
                yield (text(night), None, number), standings.of_tournament(event)
            yield (text(night), None, None), standings.of_night(night)
    tables = scope.tables() if scope.table else scope.tables().filter(night=None)
    for table in tables.select_related("night"):
        yield (*_place(table), None), standings.of_table(table)


def _settled(wanted: QuerySet[Hand], counted: Q) -> Iterator[tuple[datetime, Row]]:
    whole = Hand.objects.select_related("table__night", "reversal")
    for batch in _batches(wanted, whole.annotate(of_shoe=F("shoe__number"))):
        wagers = Wager.objects.filter(counted, hand__in=batch).values_list("hand")
        sums = wagers.annotate(Sum("stake"), Sum("commission"), Sum("returned"))
        amounts = {hand: tuple(map(int, figures)) for hand, *figures in sums}
        for hand in batch:
            staked, commission, returned = amounts.get(hand.pk, (0, 0, 0))
            reversal = getattr(hand, "reversal", None)
            row: Row = (
                *(*_place(hand.table), hand.of_shoe, hand.number),
                *("reversed" if reversal else "settled", hand.terms["game"]),
                *(hand.player, hand.banker, *map(hand.cards.total, Side), hand.winner),
                *map(chips, (staked, commission, staked - returned)),
                *((text(reversal.by), text(reversal.reason)) if reversal else (None, None)),
            )
            yield hand.settled_at, row


def _void(wanted: QuerySet[VoidHand]) -> Iterator[tuple[datetime, Row]]:
    whole = VoidHand.objects.select_related("table__night", "action")
    for batch in _batches(wanted, whole.annotate(of_shoe=F("shoe__number"))):
        for void in batch:
            row: Row = (
                *(*_place(void.table), void.of_shoe, void.number, "void", None),
                *(" ".join(void.shown[side]) for side in Side),
                *(None, None, None, 0, 0, 0, text(void.action.by), text(void.action.reason)),
            )
            yield void.action.at, row


def _batches(wanted: QuerySet[Any], whole: QuerySet[Any]) -> Iterator[list[Any]]:
    """The rows of `whole` that are `wanted`, oldest first, and none written after the first."""
    newest, done = wanted.aggregate(pk=Max("pk", default=0))["pk"], 0
    while done < newest:
        keys = wanted.filter(pk__gt=done, pk__lte=newest).order_by("pk").values("pk")[:BATCH]
        batch = list(whole.filter(pk__in=keys).order_by("pk"))
        if not batch:
            return  # The rest were wanted by a guest's name, which has changed.
        yield batch
        done = batch[-1].pk


def _place(table: Table) -> Row:
    return text(table.night) if table.night else None, text(table)
