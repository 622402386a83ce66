"""The rows of each export, headings first.

They are read a batch at a time, each by a query of its own, so between batches no cursor or
transaction is open, however slowly they are asked for.
"""

import heapq
from collections.abc import Iterator
from datetime import datetime
from operator import itemgetter
from typing import Any, Final

from django.db.models import F, Max, QuerySet, Sum

from table.books import explanations, standings
from table.books.scope import Scope
from table.books.spreadsheet import Row, chips, local, text
from table.models import Entry, Hand, Night, Stack, Table, VoidHand, Wager
from table.rules.hand import Side

BATCH: Final = 500


def hands(scope: Scope) -> Iterator[Row]:
    yield (
        *("Time", "Zone", "Night", "Table", "Shoe", "Hand", "Status", "Game"),
        *("Player cards", "Banker cards", "Player total", "Banker total", "Winner"),
        *("Staked", "Commission", "House result", "By", "Reason"),
    )
    for at, row in heapq.merge(_settled(scope), _void(scope), key=itemgetter(0)):
        yield (*local(at), *row)


def ledger(scope: Scope) -> Iterator[Row]:
    yield (
        *("Entry", "Time", "Zone", "Night", "Table", "Guest number", "Guest", "House guest"),
        *("Kind", "From", "To", "Change to stack", "Hand", "Bet", "For", "By", "Reason"),
    )
    entries = Entry.objects.filter(scope.on_days("at"))
    if scope.table or scope.night:
        entries = entries.filter(stack__in=Stack.objects.filter(scope.at_tables("table")))
    whole = Entry.objects.select_related(*explanations.RELATED).defer("wager__hand__terms")
    for batch in _batches(entries, whole):
        for entry in batch:
            guest, wager, action = entry.stack.guest, entry.wager, entry.action
            yield (
                *(entry.pk, *local(entry.at), *_place(entry.stack.table)),
                *(guest.pk, text(guest.name), "yes" if guest.is_house else "no"),
                *(entry.kind, entry.source, entry.target, chips(explanations.gain(entry))),
                *((wager.hand.number, wager.bet) if wager else (None, None)),
                text(explanations.explain(entry)),
                *((text(action.by), text(action.reason)) if action else (None, None)),
            )


def rankings(scope: Scope) -> Iterator[Row]:
    """As they stand now, whatever the scope's dates."""
    yield ("Night", "Table", "Tournament", "Place", "Guest number", "Guest", "Net result")
    for of, places in _contests(scope):
        for one in places:
            yield (*of, one.place, one.tag, text(one.name), chips(one.net))


def _contests(scope: Scope) -> Iterator[tuple[Row, list[standings.Standing]]]:
    if not scope.table:
        for night in [scope.night] if scope.night else list(Night.objects.order_by("pk")):
            yield (text(night), None, None), standings.of_night(night)
            for number, event in enumerate(night.tournaments.order_by("pk"), start=1):
                yield (text(night), None, number), standings.of_tournament(event)
    tables = scope.tables() if scope.table else scope.tables().filter(night=None)
    for table in tables.select_related("night"):
        yield (*_place(table), None), standings.of_table(table)


def _settled(scope: Scope) -> Iterator[tuple[datetime, Row]]:
    wanted = Hand.objects.filter(scope.at_tables("table"), scope.on_days("settled_at"))
    whole = Hand.objects.select_related("table__night", "reversal")
    for batch in _batches(wanted, whole.annotate(of_shoe=F("shoe__number"))):
        wagers = Wager.objects.filter(hand__in=batch).values_list("hand")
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


def _void(scope: Scope) -> Iterator[tuple[datetime, Row]]:
    wanted = VoidHand.objects.filter(scope.at_tables("table"), scope.on_days("action__at"))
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
        yield batch
        done = batch[-1].pk


def _place(table: Table) -> Row:
    return text(table.night) if table.night else None, text(table)
