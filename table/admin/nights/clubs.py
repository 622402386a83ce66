"""Guests' clubs, which the operator can rename and close."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from table.admin.base import cells
from table.admin.base.action_page import ActionView
from table.admin.base.guarded import Record
from table.admin.nights.actions import TitleForm
from table.models import Club, Night
from table.play.pit import Order, clubs
from table.rules.amounts import so_many


@admin.register(Club)
class ClubAdmin(Record):
    list_display = ("name", "founder", "founded_at", "season", "held", "closed", "orders")
    fields = (*list_display, "address")
    list_select_related = ("founded_by",)
    search_fields = ("name", "slug")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        found: QuerySet[Club] = super().get_queryset(request)
        return found.annotate(count=Count("nights")).order_by("-pk")

    @admin.display(description="founded by")
    def founder(self, club: Club) -> str:
        return cells.guest(club.founded_by)

    @admin.display(description="nights", ordering="count")
    def held(self, club: Any) -> str:
        return cells.list_link(Night, so_many(club.count, "night"), club__id__exact=club.pk)

    def address(self, club: Club) -> str:
        return format_html('<a href="{0}">{0}</a>', reverse("season", args=[club.slug]))

    @admin.display(description="actions")
    def orders(self, club: Club) -> str:
        offered = {"rename_club": "Rename…"}
        offered |= {"reopen_club": "Reopen…"} if club.closed else {"close_club": "Close…"}
        links = ((reverse(f"admin:{name}", args=[club.pk]), text) for name, text in offered.items())
        return format_html_join(" ", '<a class="tap" href="{}">{}</a>', links)


class ClubAction(ActionView[Club]):
    model = Club
    permission = "table.change_night"

    def title(self) -> str:
        return f"{self.subject}: {self.button.lower()}?"


class RenameClub(ClubAction):
    button = "Rename"
    form_class = TitleForm

    def prepare(self, form: TitleForm) -> None:
        form.initial["title"] = self.subject.name

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        clubs.rename(order, self.subject, data["title"])
        return f"It is now called {self.subject}."


class CloseClub(ClubAction):
    button = "Close the club"
    grave = True
    warning = "You can reopen it, with all its seasons."

    def consequences(self) -> list[str]:
        return ["Its link shows nothing, and it can start no night.", "Any open night closes."]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        clubs.close(order, self.subject)
        return f"{self.subject} is closed."


class ReopenClub(ClubAction):
    button = "Reopen the club"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        clubs.reopen(order, self.subject)
        return f"{self.subject} is open."
