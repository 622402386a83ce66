"""Starting a night, running its tournaments, and acting on all its tables at once."""

from typing import Any, Final

from django import forms
from django.db import transaction

from table.admin.base.action_page import ActionForm, ActionView, at_each, page_of
from table.admin.tables.actions import open_tables
from table.admin.tables.settings_form import SETTINGS, SettingsForm
from table.models import Night, Table
from table.models.tables import MOST_CHIPS
from table.play import pit
from table.play.pit import Order, floor, nights
from table.rules.seats import SEATS

USUAL_HANDS: Final = 20


class NightForm(SettingsForm):
    heads = forms.IntegerField(
        label="How many guests?",
        min_value=1,
        max_value=nights.MOST_GUESTS,
        widget=forms.NumberInput({"autofocus": True}),
        help_text=f"A table opens for every {len(SEATS)}. You can add more later.",
    )
    title = forms.CharField(
        label="Name",
        initial="Casino night",
        max_length=Night._meta.get_field("name").max_length,
        help_text="Guests see it on the TV and in their link.",
    )

    FIRST: Final = ("heads", "title", "stack", "minimum", "maximum")

    class Meta:
        model = Table
        fields = SETTINGS

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["stack"].help_text = "The chips that each guest gets for the night."
        del self.fields["reason"]

    def first(self) -> list[forms.BoundField]:
        return [self[name] for name in self.FIRST]

    def rest(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.FIRST]


class StartNight(ActionView[None]):
    permission = "table.add_night"
    button = "Start the night"
    form_class = NightForm
    template = "admin/nights/start.html"

    def title(self) -> str:
        return "Start a night"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        settings = {name: data[name] for name in SETTINGS}
        night = nights.start_night(order, data["title"], data["heads"], settings)
        return f"{night} is open. Put its TV page on the big screen, or share its link."

    def way_on(self, order: Order) -> str:
        return page_of(Night.objects.get(actions__key=order.key))


class NightAction(ActionView[Night]):
    model = Night
    permission = "table.change_night"

    def title(self) -> str:
        return f"{self.subject}: {self.button.lower()}?"

    def tables(self) -> list[int]:
        return list(open_tables().filter(night=self.subject).values_list("pk", flat=True))


class AddTable(NightAction):
    button = "Add a table"

    def consequences(self) -> list[str]:
        return ["It has the settings of the night's latest table, and seats arrivals at once."]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        settings = self.subject.tables.values(*SETTINGS).latest("pk")
        return f"{nights.add_table(order, self.subject, settings)} is open."


class PauseNight(NightAction):
    button = "Pause every table"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        at_each(order, self.tables(), floor.pause)
        return f"Every table of {self.subject} is paused."


class ResumeNight(NightAction):
    button = "Resume every table"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        at_each(order, self.tables(), floor.resume)
        return f"Every table of {self.subject} plays on."


class CloseNight(NightAction):
    button = "Close the night"
    grave = True
    warning = "You can reopen its tables, with new shoes and empty seats."

    def consequences(self) -> list[str]:
        return [
            "Every table closes. A hand that has bets on it is finished first, even if paused.",
            "Everyone is stood up, and the night's link seats nobody.",
            "The standings stay, on the night's TV and here.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        tables = Table.objects.filter(night=self.subject).values_list("pk", flat=True)
        at_each(order, tables, self._close)
        return f"{self.subject} closes as soon as no hand is in play."

    @transaction.atomic
    def _close(self, order: Order, table_id: int) -> None:
        pit.change_table(table_id, {"closed": True}, order=order)
        floor.resume(order.part("resume"), table_id)


class TournamentForm(ActionForm):
    hands = forms.IntegerField(
        label="Hands at each table",
        initial=USUAL_HANDS,
        min_value=1,
        max_value=nights.MOST_HANDS,
    )
    stack = forms.IntegerField(label="Chips for each guest", min_value=1, max_value=MOST_CHIPS)


class StartTournament(NightAction):
    button = "Start the tournament"
    form_class = TournamentForm
    grave = True

    def prepare(self, form: TournamentForm) -> None:
        form.initial["stack"] = self.subject.stack

    def consequences(self) -> list[str]:
        return [
            "Everyone who is seated hands in their chips and gets the same stack.",
            "Each table begins at once, or after a hand that has bets on it.",
            "There are no fresh stacks, and a hand sat out forfeits the minimum.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        nights.start_tournament(order, self.subject, data["hands"], data["stack"])
        return "The tournament has begun."


class StopTournament(NightAction):
    button = "Stop the tournament"
    grave = True

    def consequences(self) -> list[str]:
        return [
            "A hand that has begun is played, and counts. No more are dealt.",
            "The podium follows, though some tables may have played fewer hands than others.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        nights.stop_tournament(order, self.subject)
        return "The podium comes as soon as no hand is in play."


class EndTournament(NightAction):
    button = "End the tournament"
    grave = True

    def consequences(self) -> list[str]:
        return [
            "The podium leaves the screens.",
            "The tables deal again, each guest with the chips that they finished on.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        nights.end_tournament(order, self.subject)
        return "The tournament is over. Tables that are open go back to ordinary play."
