"""Whose result an entry is, and how much of it, so that every screen and file counts alike.

A reversal is paid into the stack that holds its guest's chips, which in a night may be at another
table. It is booked at its hand's table all the same.
"""

from typing import Final

from django.db.models import BigIntegerField, Case, F, OuterRef, Q, QuerySet, Subquery, Sum, When
from django.db.models.expressions import CombinedExpression

from table.models import Action, Entry, Stack, Table

Kind = Entry.Kind

TAKEN_BACK: Final = F("wager__returned") - F("wager__stake")
"""What a reversal's entry gained the house."""

HOUSE_RESULT: Final = Case(
    When(kind__in=[Kind.LOSS, Kind.COMMISSION, Kind.FORFEIT], then=F("amount")),
    When(kind=Kind.WIN, wager__hand__terms__commission_boxes=True, then=-TAKEN_BACK),
    When(kind=Kind.WIN, then=-F("amount")),
    When(kind=Kind.REVERSAL, then=TAKEN_BACK),
    default=0,
    output_field=BigIntegerField(),
)
"""What any entry gained the house. Commission counts when it is marked in a box, not collected."""


def counted(*, house_guests: bool) -> Q:
    """Of wagers or entries. House guests play with the house's own chips."""
    return Q() if house_guests else Q(stack__guest__style="")


def is_reversal() -> Q:
    """By their orders, which are indexed and few."""
    return Q(action__in=Action.objects.filter(reversed_hand__isnull=False))


def table_of(entry: Entry) -> Table:
    order = entry.action if entry.kind == Kind.REVERSAL else None
    return (order and order.table) or entry.stack.table


def to(stacks: QuerySet[Stack]) -> Q:
    """The entries that are booked to these stacks."""
    # As lists, so that where there are none the query is the plain one that an index serves.
    away = list(_paid_elsewhere().values_list("pk", flat=True))
    home = list(_paid_elsewhere().filter(wager__stack__in=stacks).values_list("pk", flat=True))
    return (Q(stack__in=stacks) & ~Q(pk__in=away)) | Q(pk__in=home)


def net() -> CombinedExpression:
    """A stack's result at its own table. `Stack.net` has the reversals that were paid into it."""
    return F("net") + _taken_back("stack") - _taken_back("wager__stack")


def _taken_back(stack: str) -> Case:
    entries = _paid_elsewhere().values(stack)
    own = entries.filter(**{stack: OuterRef("pk")}).annotate(sum=Sum(TAKEN_BACK)).values("sum")
    return Case(When(pk__in=entries, then=Subquery(own)), default=0, output_field=BigIntegerField())


def _paid_elsewhere() -> QuerySet[Entry]:
    return Entry.objects.filter(is_reversal()).exclude(stack=F("wager__stack"))
