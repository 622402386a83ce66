"""The parts of a page that refresh themselves: how tables stand, and who is asking for a seat."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Final

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from table.admin.tables.actions import AnnounceForm
from table.books import booking
from table.models import Claim, Phase, Presence, Stack, Table
from table.models.rounds import HAND_OPEN

CLAIMS_SHOWN: Final = 20
OVERDUE: Final = timedelta(seconds=15)


@dataclass(frozen=True, slots=True)
class Glance:
    """One table, as the pit sees it. Its shoe is never loaded."""

    table: Table
    seated: list[Stack]
    result: int
    """The house's, from people. Its own guests do not count."""
    now: datetime

    @property
    def on_the_layout(self) -> int:
        return sum(stack.staked for stack in self.seated)

    @property
    def is_closed(self) -> bool:
        return self.table.round.phase == Phase.CLOSED

    @property
    def audience(self) -> str:
        """This table, among the choices of where to announce."""
        return f"table-{self.table.pk}"

    @property
    def can_void(self) -> bool:
        return self.table.round.phase in HAND_OPEN

    @property
    def overdue(self) -> bool:
        wake_at = self.table.round.wake_at
        return wake_at is not None and wake_at < self.now - OVERDUE


def glances(tables: QuerySet[Table]) -> list[Glance]:
    rows = list(tables.select_related("round", "night"))
    stacks = Stack.objects.filter(table__in=rows)
    people = stacks.filter(guest__style="")
    won = dict(people.values_list("table").annotate(won=Sum(booking.net())))
    seated = defaultdict(list)
    for stack in stacks.exclude(seat=None).select_related("guest").order_by("seat"):
        seated[stack.table_id].append(stack)
    now = timezone.now()
    return [Glance(row, seated[row.pk], -int(won.get(row.pk, 0)), now) for row in rows]


def claims(request: HttpRequest, **where: object) -> list[Claim]:
    """Oldest first, so that a new one never slides under the host's thumb."""
    if not request.user.has_perm("table.view_guest"):
        return []
    asked = Claim.objects.filter(**where).select_related("asker", "wanted", "table__night")
    seat = Stack.objects.filter(guest=OuterRef("wanted"), table=OuterRef("table")).values("seat")
    here = Exists(Presence.objects.filter(guest=OuterRef("wanted")))
    return list(asked.annotate(seat=seat, connected=here).order_by("at", "pk")[:CLAIMS_SHOWN])


def live_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The whole page or, for its own script, only the parts that change."""
    if "X-Live" in request.headers:
        return render(request, f"{template}_live.html", context)
    context |= admin.site.each_context(request)
    if request.user.has_perm("table.change_table"):
        context["announce"] = AnnounceForm(initial={"to": context.get("to")}, label_suffix="")
    return render(request, f"{template}.html", context)
