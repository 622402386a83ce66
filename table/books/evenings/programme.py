"""Where a night's tournament has got to, and so what its host does next."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias

from table.books import standings
from table.books.standings import Standing
from table.models import Tournament

Act: TypeAlias = Literal["playing", "interval", "final", "podium", "awards"]


@dataclass(frozen=True, slots=True)
class Programme:
    event: Tournament
    rows: list[Standing]
    act: Act
    next_place: int | None = None
    """The one that the podium shows next, while any is still held back."""

    @property
    def finalists(self) -> list[Standing]:
        """With those who have given up their seats."""
        return [row for row in self.rows if row.finalist or row.passed_over]


def of(event: Tournament, now: datetime, rows: list[Standing] | None = None) -> Programme:
    rows = standings.of_tournament(event) if rows is None else rows
    if event.awaits_final:
        return Programme(event, rows, "interval")
    if not event.finished:
        return Programme(event, rows, "final" if event.final_table_id else "playing")
    steps = sorted({row.place for row in rows} & {1, 2, 3}, reverse=True)
    shown = event.podium_shown(now)
    if event.ended or shown > len(steps):
        return Programme(event, rows, "awards")
    return Programme(event, rows, "podium", next(iter(steps[shown:]), None))
