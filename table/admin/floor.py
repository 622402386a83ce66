"""Admin's home page: how every open table stands, and who is asking for the host."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Final

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Sum, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from table.admin.table_orders import AnnounceForm, open_tables, paused_tables
from table.books import booking
from table.models import Claim, Night, Phase, Presence, Stack, Table
from table.play.text import tidy

TABLES_A_PAGE: Final = 24
CLAIMS_SHOWN: Final = 20
NIGHTS_SHOWN: Final = 10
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
        return self.table.round.phase in (Phase.BETTING, Phase.DEALING)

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


def live_page(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """The whole page or, for its own script, only the parts that change."""
    if "X-Live" in request.headers:
        return render(request, f"admin/pit/{name}_live.html", context)
    context |= admin.site.each_context(request)
    if request.user.has_perm("table.change_table"):
        context["announce"] = AnnounceForm(initial={"to": context.get("to")}, label_suffix="")
    return render(request, f"admin/pit/{name}.html", context)


@require_safe
def floor(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("table.view_table"):
        return admin.site.index(request)
    wanted = tidy(request.GET.get("q", ""))
    found = open_tables()
    if wanted:
        found = found.filter(
            Q(slug__icontains=wanted)
            | Q(name__icontains=wanted)
            | Q(night__name__icontains=wanted)
            | Q(code__iexact=wanted)
        )
    page = Paginator(_in_order(found), TABLES_A_PAGE).get_page(request.GET.get("page"))
    seated = Stack.objects.filter(seat__isnull=False, guest__style="")
    nights = Night.objects.filter(tables__in=open_tables()).annotate(open=Count("tables"))
    context = {
        "title": "The floor",
        "page": page,
        "wanted": wanted,
        "glances": glances(page.object_list),  # type: ignore[arg-type]
        "guests": seated.count(),
        "paused": paused_tables().count(),
        "nights": nights.order_by("-pk")[:NIGHTS_SHOWN],
        "claims": claims(request),
    }
    return live_page(request, "floor", context)


def _in_order(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Those that have stopped come first, and then those that have guests."""
    stopped = ~Q(round__fault="") | Q(round__wake_at__lt=timezone.now() - OVERDUE)
    in_use = Exists(Stack.objects.filter(table=OuterRef("pk"), seat__isnull=False))
    return tables.order_by(Case(When(stopped, then=0), When(in_use, then=1), default=2), "pk")
