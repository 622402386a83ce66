"""Giving a guest chips, and taking them."""

from decimal import Decimal
from typing import Any, ClassVar

from django import forms
from django.db.models import prefetch_related_objects

from table.admin.base.action_page import ActionForm, ActionView, named
from table.admin.guests import holdings
from table.models import Guest
from table.models.tables import MOST_CHIPS
from table.play.pit import Order, chips
from table.rules.amounts import CHIP, so_many_chips


class ChipsForm(ActionForm):
    place = forms.ChoiceField(label="Which chips", widget=forms.RadioSelect)
    chips = forms.DecimalField(
        label="How many", min_value=Decimal(1) / CHIP, max_value=MOST_CHIPS, decimal_places=2
    )


class MoveChips(ActionView[Guest]):
    model = Guest
    permission = "table.add_entry"
    form_class = ChipsForm
    needs_reason = True
    sign: ClassVar[int]

    def obstacle(self) -> str | None:
        if self.subject.stacks.exists():
            return None
        return "This guest has not sat down yet, so has no stack."

    def prepare(self, form: Any) -> None:
        prefetch_related_objects([self.subject], *holdings.PREFETCH)
        held = sorted(holdings.of(self.subject), key=lambda holding: not holding.stack.seat)
        # By place and not by stack, since a night's guest may change tables while the page is open.
        self.held = {f"{one.place._meta.model_name}-{one.place.pk}": one for one in held}
        form.fields["place"].choices = [
            (key, f"{one.place}: {so_many_chips(one.chips)}") for key, one in self.held.items()
        ]
        form.initial["place"] = next(iter(self.held), None)

    def tournament_warning(self) -> list[str]:
        if self.subject.entries.filter(tournament__tables_left__gt=0).exists():
            return ["They are in a tournament. This would make their stack unequal to the others'."]
        return []

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        amount = int(data["chips"] * CHIP)
        chips.give(order, self.held[data["place"]].stack, self.sign * amount)
        told = "Gave {} to {}." if self.sign > 0 else "Took {} from {}."
        return told.format(so_many_chips(amount), named(self.subject))


class Give(MoveChips):
    button = "Give the chips"
    sign = 1

    def title(self) -> str:
        return f"Give chips to {named(self.subject)}"

    def consequences(self) -> list[str]:
        return [
            "They arrive at once, and do not count as winnings in the standings.",
            *self.tournament_warning(),
        ]


class Take(MoveChips):
    button = "Take the chips"
    sign = -1
    grave = True

    def title(self) -> str:
        return f"Take chips from {named(self.subject)}?"

    def consequences(self) -> list[str]:
        return [
            "They go back to the cage at once, and do not count as a loss in the standings.",
            "Chips that are on the layout, or owed as commission, cannot be taken.",
            *self.tournament_warning(),
        ]
