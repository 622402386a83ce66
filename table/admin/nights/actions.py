"""Starting a night, and acting on all its tables at once."""

from typing import Any, Final

from django import forms

from table.admin.base.action_page import ActionForm, ActionView, page_of
from table.admin.tables.settings_form import SETTINGS, SettingsForm
from table.models import Night, Table
from table.play.house import titles
from table.play.pit import Order, nights, rehearsal
from table.rules.seats import SEATS


class TitleField(forms.CharField):
    def clean(self, value: Any) -> str:
        return titles.valid(super().clean(value))


class TitleForm(ActionForm):
    title = TitleField(label="Name", widget=forms.TextInput({"dir": "auto", "autofocus": True}))


class NightForm(SettingsForm):
    heads = forms.IntegerField(
        label="How many guests?",
        min_value=1,
        max_value=nights.MOST_GUESTS,
        widget=forms.NumberInput({"autofocus": True}),
        help_text=f"A table opens for every {len(SEATS)}. You can add more later.",
    )
    title = TitleField(
        label="Name", initial="Casino night", help_text="Guests see it on the TV and in their link."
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


class NewNight(ActionView[None]):
    permission = "table.add_night"

    def way_on(self, order: Order) -> str:
        return page_of(Night.objects.get(actions__key=order.key))


class StartNight(NewNight):
    button = "Start the night"
    form_class = NightForm
    template = "admin/nights/start.html"

    def title(self) -> str:
        return "Start a night"

    def prepare(self, form: NightForm) -> None:
        if self.request.GET.get("preset") == "party":
            form.initial.update(nights.PARTY)

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        settings = {name: data[name] for name in SETTINGS}
        night = nights.start_night(order, data["title"], data["heads"], settings)
        return f"{night} is open. Put its TV page on the big screen, or share its link."


class Rehearse(NewNight):
    button = "Set up a rehearsal"

    def title(self) -> str:
        return "Rehearse a night of forty?"

    def consequences(self) -> list[str]:
        return [
            "House guests arrive, qualify, play a final and take the podium, in five minutes.",
            "It goes on by itself while its TV is open, and you may take any step sooner.",
            "Each table keeps a seat for a phone. House guests count in no report.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        rehearsal.start(order, "Casino night")
        return "Open the TV, and the guests arrive."


class NightAction(ActionView[Night]):
    model = Night
    permission = "table.change_night"

    def title(self) -> str:
        return f"{self.subject}: {self.button.lower()}?"


class AddTable(NightAction):
    button = "Add a table"

    def consequences(self) -> list[str]:
        return ["It has the settings of the night's latest table, and seats arrivals at once."]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        return f"{nights.add_table_like_the_last(order, self.subject)} is open."


class PauseNight(NightAction):
    button = "Pause every table"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        nights.pause(order, self.subject)
        return f"Every table of {self.subject} is paused."


class ResumeNight(NightAction):
    button = "Resume every table"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        nights.resume(order, self.subject)
        return f"Every table of {self.subject} plays on."


class CloseNight(NightAction):
    button = "Close the night"
    grave = True
    warning = "You can reopen its tables, with new shoes and empty seats."

    def consequences(self) -> list[str]:
        return [
            "Every table closes. A hand that has bets on it is finished first, even if paused.",
            "Everyone is stood up, and the night's link seats nobody.",
            "Its link then shows the results.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        nights.close(order, self.subject)
        return f"{self.subject} closes as soon as no hand is in play."
