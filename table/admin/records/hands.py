"""Finding a hand, settled or void. A shoe's row, which holds its order, is never loaded."""

from collections.abc import Iterator
from typing import Any, Final

from django import forms
from django.contrib import admin
from django.db.models import Exists, F, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from table.admin.base import cells
from table.admin.records import disputes
from table.admin.records.long_lists import LongList, LongRecord, Search
from table.books import booking
from table.books.exports import these_hands
from table.books.spreadsheet import Row
from table.models import Hand, Stack, VoidHand, Wager
from table.rules.amounts import in_chips

VOIDS_SHOWN: Final = 5
MANY_WAGERS: Final = 50_000


class HandSearch(Search):
    house = forms.BooleanField(label="Count house guests", required=False)


@admin.register(Hand)
class HandAdmin(LongRecord):
    list_display = (
        *("title", "place", "shoe_number", "player_cards", "banker_cards"),
        *("winner", "staked", "house_result", "time"),
    )
    table_lookup, choice = "table__id__exact", "winner"
    export_name, search_form = "hands", HandSearch
    lookups = ("table__night__id__exact",)

    def get_urls(self) -> list[URLPattern]:
        void = self.admin_site.admin_view(disputes.void_page)
        return [path("void/<int:pk>/", void, name="void_replay"), *super().get_urls()]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        return disputes.page(request, object_id)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        if isinstance(response, TemplateResponse) and (context := response.context_data):
            rows = context.get("cl")
            if rows and rows.search.is_valid():
                voids = _voids(rows, most=VOIDS_SHOWN + 1)
                context["voids"] = [
                    (void, cells.table_name(void.table), cells.time(void.action.at))
                    for void in voids[:VOIDS_SHOWN]
                ]
                context["more_voids"] = len(voids) > VOIDS_SHOWN
        return response

    def find(self, rows: QuerySet[Hand], search: Search) -> QuerySet[Hand]:
        if search.cleaned_data["guest"]:
            rows = _bet_on(rows, search.stacks())
        elif search.cleaned_data["table"]:
            # By their keys, all of the table's hands would be read and sorted.
            rows = rows.order_by("-number")
        return _numbered(rows, search).filter(search.during("settled_at"))

    def with_details(self, page: QuerySet[Hand], search: Search) -> QuerySet[Hand]:
        counted = Wager.objects.filter(booking.counted(house_guests=_counts_house_guests(search)))
        page = page.select_related("table__night", "reversal")
        return page.prefetch_related(Prefetch("wagers", counted)).annotate(
            of_shoe=F("shoe__number")
        )

    def export_rows(self, found: LongList) -> Iterator[Row]:
        voids = VoidHand.objects.filter(pk__in=[void.pk for void in _voids(found)])
        return these_hands(found.queryset, voids, house_guests=_counts_house_guests(found.search))

    @admin.display(description="hand")
    def title(self, hand: Hand) -> str:
        return f"Hand {hand.number}" + (" (reversed)" if hasattr(hand, "reversal") else "")

    @admin.display(description="table")
    def place(self, hand: Hand) -> str:
        return cells.table_name(hand.table)

    @admin.display(description="shoe")
    def shoe_number(self, hand: Any) -> str:
        return str(hand.of_shoe)

    @admin.display(description="Player")
    def player_cards(self, hand: Hand) -> str:
        return cells.cards(hand.cards.player)

    @admin.display(description="Banker")
    def banker_cards(self, hand: Hand) -> str:
        return cells.cards(hand.cards.banker)

    def staked(self, hand: Hand) -> str:
        return in_chips(sum(wager.stake for wager in hand.wagers.all()))

    @admin.display(description="the house's result")
    def house_result(self, hand: Hand) -> str:
        return cells.signed(sum(wager.stake - wager.returned for wager in hand.wagers.all()))

    @admin.display(description="settled")
    def time(self, hand: Hand) -> str:
        return cells.time(hand.settled_at)


def _bet_on(hands: QuerySet[Hand], stacks: QuerySet[Stack]) -> QuerySet[Hand]:
    """A few wagers lead straight to their hands. With many, it is quicker to try hands in turn."""
    wagers = Wager.objects.filter(stack__in=stacks)
    if not wagers[MANY_WAGERS:].exists():
        return hands.filter(pk__in=wagers.values("hand"))
    # The sum hides the index on stacks, which SQLite would search once for every stack and hand.
    own = Wager.objects.filter(hand=OuterRef("pk")).alias(by=F("stack") + 0)
    return hands.filter(Exists(own.filter(by__in=stacks.values("pk"))))


def _numbered(hands: QuerySet[Any], search: Search) -> QuerySet[Any]:
    if number := search.cleaned_data["number"]:
        # With the tables named, even all of them, the index on table and number serves.
        return hands.filter(table__in=search.tables(), number=number)
    table = search.cleaned_data["table"]
    return hands.filter(table=table) if table else hands


def _counts_house_guests(search: Search) -> bool:
    return bool(search.cleaned_data["house"])


def _voids(found: LongList, most: int | None = None) -> list[VoidHand]:
    """Newest first. Each took a host's word, so there are few enough to sift here."""
    search = found.search
    if search.cleaned_data["winner__exact"]:
        return []
    voids = _numbered(VoidHand.objects.filter(**found.linked), search)
    voids = voids.filter(search.during("action__at"))
    voids = voids.select_related("table__night", "action").order_by("-pk")
    if not search.cleaned_data["guest"]:
        return list(voids[:most])
    guests = set(search.guests().values_list("pk", flat=True))
    return [void for void in voids if any(stake["guest"] in guests for stake in void.stakes)][:most]
