"""Finds the tables that need a turn and were not told: overdue, changed elsewhere, or haunted."""

from dataclasses import dataclass
from datetime import datetime

from table.models import Round
from table.play import presence


@dataclass(frozen=True, slots=True)
class Findings:
    overdue: list[int]
    revisions: dict[int, int]
    haunted: set[int]


def look(watched: list[int], now: datetime, *, for_ghosts: bool) -> Findings:
    """`watched` are the tables that have a Dealer in this process."""
    return Findings(
        overdue=list(Round.objects.filter(wake_at__lte=now).values_list("pk", flat=True)),
        revisions=dict(Round.objects.filter(pk__in=watched).values_list("pk", "revision")),
        haunted=presence.haunted_tables(now) if for_ghosts else set(),
    )
