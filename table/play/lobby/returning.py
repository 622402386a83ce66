"""The table that a guest who comes back to the lobby is offered. It only reads."""

from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery

from table.models import Guest, Purse, Table


class Place(NamedTuple):
    table: Table
    stack: int
    """In hundredths of a chip, as the table will show it. In a night, it is the night's."""
    seated: bool


def last_place(guest: Guest | None) -> Place | None:
    """Where they sit, or else the open table where they last did anything. One query."""
    if guest is None or guest.banned:
        return None
    purse = Purse.objects.filter(night=OuterRef("table__night"), guest=guest)
    stack = (
        # A table that is closing still has its last hand to settle.
        guest.stacks.filter(Q(table__closed=False) | Q(seat__isnull=False))
        .select_related("table__night")
        .annotate(standing=Q(seat__isnull=True), in_purse=Subquery(purse.values("chips")))
        .order_by("standing", "-idle_since", "-pk")
        .first()
    )
    if stack is None:
        return None
    # A night's chips are all in the stack or all in the purse.
    return Place(stack.table, stack.chips + (stack.in_purse or 0), seated=stack.seat is not None)
