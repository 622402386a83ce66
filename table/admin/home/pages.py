"""Every open table, those that have stopped first, and who is asking for the host."""

from typing import Final

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from table.admin.tables.actions import open_tables, paused_tables
from table.admin.tables.live_parts import OVERDUE, claims, glances, live_page
from table.models import Night, Stack, Table
from table.play.text import tidy

TABLES_A_PAGE: Final = 24
NIGHTS_SHOWN: Final = 10


@require_safe
def page(request: HttpRequest) -> HttpResponse:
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
    else:
        # Their own hosts run them, unless the house itself has failed there.
        found = found.filter(Q(night__started_by=None) | _stopped())
    shown = Paginator(_in_order(found), TABLES_A_PAGE).get_page(request.GET.get("page"))
    seated = Stack.objects.filter(seat__isnull=False, guest__style="")
    nights = Night.objects.filter(tables__in=open_tables()).distinct()
    context = {
        "title": "The floor",
        "page": shown,
        "wanted": wanted,
        "glances": glances(shown.object_list),  # type: ignore[arg-type]
        "guests": seated.count(),
        "paused": paused_tables().count(),
        "nights": nights.filter(started_by=None)[:NIGHTS_SHOWN],
        "private_nights": nights.exclude(started_by=None).count(),
        "claims": claims(request, table__night__started_by=None),
    }
    return live_page(request, "admin/home/home", context)


def _stopped() -> Q:
    return ~Q(round__fault="") | Q(round__wake_at__lt=timezone.now() - OVERDUE)


def _in_order(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Those that have stopped come first, and then those that have guests."""
    in_use = Exists(Stack.objects.filter(table=OuterRef("pk"), seat__isnull=False))
    return tables.order_by(Case(When(_stopped(), then=0), When(in_use, then=1), default=2), "pk")
