"""Running a night's tournament, from its first hand to its podium."""

from typing import Any, Final

from django import forms
from django.shortcuts import get_object_or_404

from table.admin.base import cells
from table.admin.base.action_page import ActionForm, named
from table.admin.nights.actions import NightAction
from table.models import Guest, Stack
from table.models.tables import MOST_CHIPS
from table.play.pit import Order, finals, plans, staging, tournaments

USUAL_HANDS: Final = 20


class TournamentForm(ActionForm):
    hands = forms.IntegerField(
        label="Hands at each table",
        initial=USUAL_HANDS,
        min_value=1,
        max_value=tournaments.MOST_HANDS,
    )
    stack = forms.IntegerField(label="Chips for each guest", min_value=1, max_value=MOST_CHIPS)
    final_seats = forms.IntegerField(
        label="Seats at the final table",
        required=False,
        min_value=tournaments.FINAL_SEATS[0],
        max_value=tournaments.FINAL_SEATS[-1],
        help_text="Leave it empty for one round and no final.",
    )
    final_hands = forms.IntegerField(
        label="Hands in the final", required=False, min_value=1, max_value=tournaments.MOST_HANDS
    )
    secret_hands = forms.IntegerField(
        label="Hands with secret bets",
        required=False,
        min_value=0,
        max_value=tournaments.MOST_HANDS,
        help_text="The last ones of each round.",
    )
    podium_by_hand = forms.BooleanField(label="I will step through the podium", required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("final_seats") and self.cleaned_data.get("final_hands", 1) is None:
            self.add_error("final_hands", "Say how many hands the final has.")


class StartTournament(NightAction):
    button = "Start the tournament"
    form_class = TournamentForm
    template = "admin/nights/tournament.html"
    grave = True
    lengths = plans.LENGTHS

    def minutes(self) -> int:
        return cells.number_in(self.request.GET.get("minutes", ""))

    def prepare(self, form: TournamentForm) -> None:
        form.initial["stack"] = self.subject.stack
        heads = Stack.objects.filter(table__night=self.subject, seat__isnull=False).count()
        for plan in plans.plans(self.subject.tables.latest("pk"), heads):
            if plan.minutes == self.minutes():
                form.initial.update(plan._asdict(), final_seats=plan.final_seats or None)

    def consequences(self) -> list[str]:
        return [
            "Everyone who is seated hands in their chips and gets the same stack.",
            "Each table begins at once, or after a hand that has bets on it.",
            "There are no fresh stacks, and a hand sat out forfeits the minimum.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        seats = data["final_seats"]
        tournaments.start_tournament(
            *(order, self.subject, data["hands"], data["stack"]),
            final=tournaments.FinalTable(seats, data["final_hands"]) if seats else None,
            secret_hands=data["secret_hands"] or 0,
            podium_by_hand=data["podium_by_hand"],
        )
        return "The tournament has begun."


class StopTournament(NightAction):
    button = "Stop the tournament"
    grave = True

    def consequences(self) -> list[str]:
        return [
            "A hand that has begun is played, and counts. No more are dealt.",
            "The podium or the final follows, though some tables may have played fewer hands.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        tournaments.stop_tournament(order, self.subject)
        return "The round is over as soon as no hand is in play."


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


class StartFinal(NightAction):
    button = "Start the final"

    def consequences(self) -> list[str]:
        return [
            "The finalists are moved to one table, with equal stacks. Their phones follow.",
            "Everyone else's phone becomes a seat in the gallery.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        return f"The final has begun, at {finals.start_final(order, self.subject).final_table}."


class SkipFinal(NightAction):
    button = "Skip the final"
    grave = True

    def consequences(self) -> list[str]:
        return ["The qualifying round decides the podium, and equal results share a place."]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        finals.skip_final(order, self.subject)
        return "There is no final."


class ReplaceFinalist(NightAction):
    button = "Replace the finalist"
    replaced = True

    def find(self) -> Any:
        self.guest = get_object_or_404(Guest, pk=self.kwargs["tag"])
        return super().find()

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        finals.replace_finalist(order, self.subject, self.guest, replaced=self.replaced)
        if self.replaced:
            return f"The next in line has the seat of {named(self.guest)}."
        return f"{named(self.guest)} is back in line for the final."


class RestoreFinalist(ReplaceFinalist):
    button = "Put the finalist back"
    replaced = False


class StepPodium(NightAction):
    button = "Show the podium's next step"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        staging.step_podium(order, self.subject)
        return "It is on the TV."
