"""Starting a night, running its tournaments, and acting on all its tables at once."""

from typing import Any, Final

from django import forms

from table.admin.base.action_page import ActionForm, ActionView, page_of
from table.admin.tables.settings_form import SETTINGS, SettingsForm
from table.models import Night, Table
from table.models.tables import MOST_CHIPS
from table.play.house import titles
from table.play.pit import Order, nights, tournaments
from table.rules.seats import SEATS

USUAL_HANDS: Final = 20


class TitleField(forms.CharField):
    def clean(self, value: Any) -> str:
        return titles.valid(super().clean(value))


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


class AddTable(NightAction):
    button = "Add a table"

    def consequences(self) -> list[str]:
        return ["It has the settings of the night's latest table, and seats arrivals at once."]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        return f"{nights.add_table_like_the_last(order, self.subject)} is open."


class TitleForm(ActionForm):
    title = TitleField(label="Name", widget=forms.TextInput({"dir": "auto", "autofocus": True}))


class RenameNight(NightAction):
    button = "Rename"
    form_class = TitleForm

    def prepare(self, form: TitleForm) -> None:
        form.initial["title"] = self.subject.name

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        nights.rename(order, self.subject, data["title"])
        return f"It is now called {self.subject}. Its link and code are the same."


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


class TournamentForm(ActionForm):
    hands = forms.IntegerField(
        label="Hands at each table",
        initial=USUAL_HANDS,
        min_value=1,
        max_value=tournaments.MOST_HANDS,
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
        tournaments.start_tournament(order, self.subject, data["hands"], data["stack"])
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
        tournaments.stop_tournament(order, self.subject)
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
        tournaments.end_tournament(order, self.subject)
        return "The tournament is over. Tables that are open go back to ordinary play."
