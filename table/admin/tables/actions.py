"""What a host does at one table, and a word to every screen."""

from functools import partial
from typing import Any, ClassVar

from django import forms
from django.db.models import QuerySet

from table.admin.base import cells
from table.admin.base.action_page import ActionView, key_field, named
from table.models import Night, Phase, Stack, Table
from table.models.rounds import HAND_OPEN
from table.play import pit
from table.play.pit import Order, floor
from table.play.pit.each import at_each
from table.rules.amounts import in_chips, so_many


def open_tables() -> QuerySet[Table]:
    """With those that are finishing a last hand."""
    return Table.objects.exclude(round__phase=Phase.CLOSED)


def paused_tables() -> QuerySet[Table]:
    return Table.objects.filter(round__paused_at__isnull=False)


class TableAction(ActionView[Table]):
    model = Table
    permission = "table.change_table"

    def title(self) -> str:
        return f"{self.button} {self.subject}?"

    def obstacle(self) -> str | None:
        return f"{self.subject} is closed." if self.subject.round.phase == Phase.CLOSED else None


class Pause(TableAction):
    button = "Pause"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        floor.pause(order, self.subject.pk)
        return f"{self.subject} is paused."


class Resume(TableAction):
    button = "Resume"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        floor.resume(order, self.subject.pk)
        return self.obstacle() or f"{self.subject} plays on."


class ResumeHouse(ActionView[None]):
    permission = "table.change_table"
    button = "Resume every table"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        if paused := paused_tables().values_list("pk", flat=True):
            at_each(order, paused, floor.resume)
        return "Every table plays on."


class Switch(TableAction):
    change: ClassVar[dict[str, bool]]
    told: ClassVar[str]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        pit.change_table(self.subject.pk, self.change, order=order)
        return self.told.format(self.subject)


class Lock(Switch):
    button, change = "Lock", {"locked": True}
    told = "{} now seats only guests who have played there."


class Unlock(Switch):
    button, change = "Unlock", {"locked": False}
    told = "{} is open to newcomers."


class Reopen(Switch):
    button, change = "Reopen", {"closed": False}
    told = "{} is open."

    def obstacle(self) -> str | None:
        return None if self.subject.closed else self.told.format(self.subject)


class Close(Switch):
    button, change = "Close", {"closed": True}
    told = "{} closes as soon as no hand is in play."
    grave = True
    warning = "You can reopen it, with a new shoe and empty seats."

    def consequences(self) -> list[str]:
        round_ = self.subject.round
        return [
            "A hand that has bets on it is finished first.",
            *(["The table is paused, so that hand waits for you."] if round_.paused_at else []),
            "Everyone is stood up and keeps their chips.",
            "The shoe ends, and its seed is published.",
            *(["Its part in the tournament is over."] if round_.hands_left else []),
        ]


class NewShoe(TableAction):
    button = "Change the shoe"
    grave = True

    def title(self) -> str:
        return f"A new shoe at {self.subject}?"

    def consequences(self) -> list[str]:
        return [
            "The shoe ends after this hand, or at once if its countdown has not started.",
            "Its seed is published, and the roads start again.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        if not floor.new_shoe(order, self.subject.pk):
            return f"{self.subject} is already getting a new shoe."
        return f"{self.subject} gets a new shoe as soon as no hand is in play."


class Void(TableAction):
    button = "Void the hand"
    needs_reason = grave = True

    def title(self) -> str:
        return f"Void hand {self.kwargs['hand']} at {self.subject}?"

    def obstacle(self) -> str | None:
        round_, hand = self.subject.round, self.kwargs["hand"]
        if round_.hand == hand and round_.phase in HAND_OPEN:
            return None
        return f"Hand {hand} is no longer open. A settled hand can be reversed."

    def consequences(self) -> list[str]:
        playing = self.subject.round.paused_at is None
        return [
            "Every stake goes back, and any cards on the felt are spent.",
            *(
                f"{named(stack.guest)} gets back {in_chips(stack.staked)}."
                for stack in self._seated()
                if stack.bets
            ),
            *(["Play goes on meanwhile: a hand that settles first stands."] if playing else []),
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        floor.void(order, self.subject.pk, self.kwargs["hand"])
        return f"Hand {self.kwargs['hand']} at {self.subject} is void, and its stakes are back."

    def _seated(self) -> QuerySet[Stack]:
        return self.subject.stacks.exclude(seat=None).select_related("guest").order_by("seat")


class AnnounceForm(forms.Form):
    key = key_field()
    text = forms.CharField(
        label="A word to every screen",
        widget=forms.TextInput(
            {"maxlength": floor.LONGEST_ANNOUNCEMENT, "autocomplete": "off", "dir": "auto"}
        ),
    )
    to = forms.ChoiceField(
        label="Where", error_messages={"invalid_choice": "No table is open there."}
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.aim_at(self.initial.get("to"))

    def aim_at(self, to: str | None) -> None:
        """Of guests' nights it offers only the one that is meant: there may be hundreds."""
        self.initial["to"] = to
        meant = self.data.get("to", to)
        tables = [
            table
            for table in open_tables().select_related("night")
            if not table.is_private or meant in (f"night-{table.night_id}", f"table-{table.pk}")
        ]
        nights: dict[Night, None] = {table.night: None for table in tables if table.night}
        self.fields["to"].choices = [  # type: ignore[attr-defined]
            ("house", "The whole house"),
            *((f"night-{night.pk}", f"All of {night}") for night in nights),
            *((f"table-{table.pk}", cells.table_name(table)) for table in tables),
        ]


class Announce(ActionView[None]):
    permission = "table.change_table"
    button = "Announce"
    form_class = AnnounceForm

    def prepare(self, form: AnnounceForm) -> None:
        form.aim_at(self.request.GET.get("to"))

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        scope, _, number = data["to"].partition("-")
        where = {"house": {}, "night": {"night": number}, "table": {"pk": number}}[scope]
        tables = open_tables().filter(**where).values_list("pk", flat=True)
        at_each(
            order, tables, partial(floor.announce, text=data["text"], table_only=scope == "table")
        )
        return f"Announced at {so_many(len(tables), 'table')}."
