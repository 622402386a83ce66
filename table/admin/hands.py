"""Settled hands and their wagers. A shoe's row, which holds its order, is never loaded."""

from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest

from table.admin import cells
from table.admin.guarded import DateFilter, Record, RecordInline
from table.models import Entry, Hand, Wager
from table.rules.amounts import in_chips


class WagerInline(RecordInline):
    model = Wager
    fields = readonly_fields = ("seat", "guest", "on", "staked", "commission_paid", "paid_back")

    staked = cells.chips("stake", "stake")
    commission_paid = cells.chips("commission", "commission")
    paid_back = cells.chips("returned", "returned, with the stake")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Wager]:
        return super().get_queryset(request).select_related("stack__guest").order_by("seat", "pk")

    def guest(self, wager: Wager) -> str:
        return cells.link(wager.stack.guest)

    @admin.display(description="bet")
    def on(self, wager: Wager) -> str:
        return cells.bet(wager.bet)


@admin.register(Hand)
class HandAdmin(Record):
    list_display = (
        "number",
        "table",
        "shoe_number",
        "player_cards",
        "banker_cards",
        "winner",
        "staked",
        "house_result",
        "settled_at",
    )
    list_select_related = ("table",)
    list_filter = ("table", "winner", ("settled_at", DateFilter))
    lookups = ("table__id__exact", "winner__exact", "settled_at__gte", "settled_at__lt")
    search_fields = ("number__exact", "table__slug", "table__name", "wagers__stack__guest__name")
    search_help_text = "A hand's number, a table, or the name of a guest who bet."
    fields = (*list_display, "limits", "ledger")
    inlines = (WagerInline,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hand]:
        hands: QuerySet[Hand] = super().get_queryset(request)
        return hands.annotate(of_shoe=F("shoe__number")).prefetch_related("wagers")

    @admin.display(description="shoe", ordering="of_shoe")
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
        return in_chips(sum(wager.stake - wager.returned for wager in hand.wagers.all()))

    def limits(self, hand: Hand) -> str:
        return f"{in_chips(hand.terms['minimum'])} to {in_chips(hand.terms['maximum'])}"

    def ledger(self, hand: Hand) -> str:
        return cells.list_link(Entry, "Entries", wager__hand__id__exact=hand.pk)
