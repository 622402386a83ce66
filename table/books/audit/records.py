"""All that the audit reads of a run of tables or nights, in queries that they share."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from django.db.models import Q, QuerySet

from table.books.audit import balance, entries, wagers
from table.books.audit.shelf import Shelf, tuples
from table.models import (
    Action,
    Entry,
    Hand,
    Night,
    Purse,
    Round,
    Shoe,
    Stack,
    Table,
    Terms,
    Tournament,
    VoidHand,
    Wager,
)

Did, Kind = Action.Kind, Entry.Kind

POSTS: Final[dict[str, str]] = {
    Did.GIVE: Kind.GIFT,
    Did.TAKE: Kind.TAKEN,
    Did.REVERSE: Kind.REVERSAL,
}
MOST_TERMS: Final = 100


class OfTables:
    """Of tables that are neighbours by key. `checked` is told of each few records that are done."""

    def __init__(
        self, tables: Sequence[Table], checked: Callable[[int], object] = lambda _: None
    ) -> None:
        self.checked = checked
        self._keys = _span(tables)
        self._terms: dict[str, Terms | None] = {}

        self.round: Shelf[Round] = self._by_table(Round.objects.all())
        self.shoes: Shelf[Shoe] = self._by_table(Shoe.objects.order_by("number"))
        self.stacks: Shelf[Stack] = self._by_table(Stack.objects.order_by("pk"))
        self.house_stacks: Shelf[Stack] = self._by_table(Stack.objects.exclude(guest__style=""))

        self.hands: Shelf[Hand] = self._by_shoe(Hand.objects.order_by("number"), "shoe")
        self.voids: Shelf[VoidHand] = self._by_shoe(VoidHand.objects.order_by("number"), "shoe")
        self.wagers: Shelf[wagers.Placed] = self._by_shoe(
            Wager.objects.order_by("pk"),
            "hand__shoe",
            read=tuples(wagers.Placed._make, *wagers.PLACED),
        )
        self.settlements: Shelf[wagers.Posted] = self._by_shoe(
            Entry.objects.exclude(kind=Kind.REVERSAL).order_by("kind"),
            "wager__hand__shoe",
            read=tuples(wagers.Posted._make, *wagers.Posted._fields),
        )

        self.postings: Shelf[entries.Posting] = self._by(
            Entry.objects.order_by("pk"),
            "stack",
            read=tuples(entries.Posting._make, *entries.POSTING),
        )
        self.played: Shelf[tuple[Any, ...]] = self._by(
            Wager.objects.order_by("hand_id"), "stack", read=tuples(tuple, *balance.PLAYED)
        )

        orders = Action.objects.filter(kind__in=[*POSTS, Did.VOID]).order_by("pk")
        ordered = Entry.objects.filter(action__isnull=False).order_by("pk")
        self.orders: Shelf[Action] = self._by_table(orders)
        self.entries_of_order: Shelf[Entry] = self._by(
            ordered.select_related("stack__table"), "action"
        )
        self.ordered_entries: Shelf[Entry] = self._by_table(
            ordered.select_related("action"), "stack__table"
        )
        self.ordered_voids: Shelf[VoidHand] = self._by_table(
            VoidHand.objects.select_related("action").order_by("number")
        )
        self.reversals: Shelf[Action] = self._by_table(
            Action.objects.select_related("reversed_hand").order_by("pk"), "reversed_hand__table"
        )
        self.shoes_ordered: Shelf[Action] = self._by_table(Action.objects.filter(kind=Did.NEW_SHOE))
        self.shoes_ended_by_host: Shelf[Shoe] = self._by_table(
            Shoe.objects.filter(ending=Shoe.Ending.HOST)
        )

    def terms(self, stored: object) -> Terms | None:
        """Hand after hand has the same, and reading them costs more than settling its wagers."""
        key = repr(stored)  # Not by equality, to which 1, 1.0 and true are alike.
        if key not in self._terms:
            if len(self._terms) == MOST_TERMS:
                self._terms.clear()
            self._terms[key] = wagers.read_terms(stored)
        return self._terms[key]

    def _by_table(self, rows: QuerySet[Any], table: str = "table") -> Shelf[Any]:
        return Shelf(rows, f"{table}_id", _among(table, self._keys))

    def _by_shoe(self, rows: QuerySet[Any], shoe: str, **how: Any) -> Shelf[Any]:
        return self._by(rows, shoe, f"{shoe}__number", **how)

    def _by(self, rows: QuerySet[Any], owner: str, *order: str, **how: Any) -> Shelf[Any]:
        """For an owner that belongs to a table."""
        table = f"{owner}__table"
        among = _among(table, self._keys)
        return Shelf(rows, f"{owner}_id", among, asked_by=[f"{table}_id", *order], **how)


class OfNights:
    """Of nights that are neighbours by key."""

    def __init__(self, nights: Sequence[Night]) -> None:
        def by(rows: QuerySet[Any], night: str, **how: Any) -> Shelf[Any]:
            return Shelf(rows, f"{night}_id", _among(night, _span(nights)), **how)

        moves = Entry.objects.filter(kind__in=[*entries.CARRIED, Kind.FIRST_STACK])
        self.stacks: Shelf[Stack] = by(Stack.objects.filter(guest__style=""), "table__night")
        self.purses: Shelf[Purse] = by(Purse.objects.all(), "night")
        self.tournaments: Shelf[Tournament] = by(Tournament.objects.order_by("pk"), "night")
        self.moves: Shelf[tuple[int, int, str, int]] = by(
            moves.filter(stack__guest__style="").order_by("pk"),
            "stack__table__night",
            read=tuples(tuple, "stack__guest", "pk", "kind", "amount"),
        )


def _span(rows: Sequence[Table | Night]) -> tuple[int, int]:
    return min(row.pk for row in rows), max(row.pk for row in rows)


def _among(link: str, keys: tuple[int, int]) -> Q:
    return Q(**{f"{link}__id__range": keys})
