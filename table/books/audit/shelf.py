"""Rows that are asked for by their owner, and read for many owners at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Final, Generic, TypeAlias, TypeVar

from django.db.models import Count, Expression, F, Q, QuerySet

MOST_ROWS: Final = 2_000
MOST_OWNERS: Final = 500

_Row = TypeVar("_Row")
_Reader: TypeAlias = Callable[[QuerySet[Any], str], Iterator[tuple[int, _Row]]]


def _models(rows: QuerySet[Any], owner: str) -> Iterator[tuple[int, Any]]:
    return ((row.filed_under, row) for row in rows.annotate(filed_under=F(owner)).iterator())


def tuples(make: Callable[[Iterable[Any]], _Row], *columns: str | Expression) -> _Reader[_Row]:
    """For rows that are too many to be worth a model each."""

    def read(rows: QuerySet[Any], owner: str) -> Iterator[tuple[int, _Row]]:
        named = rows.annotate(filed_under=F(owner)).values_list("filed_under", *columns)
        return ((row[0], make(row[1:])) for row in named.iterator())

    return read


class Shelf(Generic[_Row]):
    """One query counts every owner's rows, so an owner with none costs no other.

    It holds `MOST_ROWS` at a time, and streams the rows of an owner who has more.
    """

    def __init__(
        self,
        rows: QuerySet[Any],
        owner: str,
        among: Q,
        *,
        asked_by: Sequence[str] = (),
        read: _Reader[_Row] = _models,
    ) -> None:
        """`asked_by` is the order in which owners will be asked for, if not that of their keys."""
        self._rows, self._owner, self._read = rows, owner, read
        self._counted = rows.filter(among).order_by(*asked_by, owner)
        self._held: dict[int, list[_Row]] = {}

    def count(self, owner: int) -> int:
        return self._counts.get(owner, 0)

    def of(self, owner: int) -> Iterable[_Row]:
        if not self.count(owner):
            return ()
        if self.count(owner) > MOST_ROWS:
            return (row for _, row in self._rows_of([owner]))
        if owner not in self._held:
            try:
                self._hold(self._read_with[owner])
            except (TypeError, ValueError):
                # A row that cannot be read must stop the check of its own owner, and of no other.
                self._read_with.update({one: [one] for one in self._read_with[owner]})
                self._hold([owner])
        return self._held[owner]

    @cached_property
    def _counts(self) -> dict[int, int]:
        counted = self._counted.values(self._owner).annotate(filed=Count("*"))
        return {owner: rows for rows, owner in counted.values_list("filed", self._owner)}

    @cached_property
    def _read_with(self) -> dict[int, list[int]]:
        batches: dict[int, list[int]] = {}
        batch: list[int] = []
        room = MOST_ROWS
        for owner, rows in self._counts.items():
            if rows > room or len(batch) == MOST_OWNERS:
                batch, room = [], MOST_ROWS
            batch.append(owner)
            batches[owner], room = batch, room - rows
        return batches

    def _hold(self, owners: list[int]) -> None:
        self._held = {}
        held: dict[int, list[_Row]] = defaultdict(list)
        for owner, row in self._rows_of(owners):
            held[owner].append(row)
        self._held = {owner: held[owner] for owner in owners}

    def _rows_of(self, owners: list[int]) -> Iterator[tuple[int, _Row]]:
        rows = self._rows.filter(**{f"{self._owner}__in": owners})
        return self._read(rows.order_by(self._owner, *rows.query.order_by), self._owner)
