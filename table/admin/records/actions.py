"""Reversing a settled hand."""

from typing import Any

from django.db.models import F, Sum

from table.admin.base.action_page import ActionView, named
from table.models import Action, Guest, Hand
from table.play.pit import Order, chips
from table.rules.amounts import in_chips


class Reverse(ActionView[Hand]):
    model = Hand
    permission = "table.add_entry"
    button = "Reverse the hand"
    needs_reason = grave = True

    def title(self) -> str:
        return f"Reverse hand {self.subject.number} at {self.subject.table}?"

    def obstacle(self) -> str | None:
        if Action.objects.filter(reversed_hand=self.subject).exists():
            return "This hand has already been reversed."
        return None

    def _bettors(self) -> list[Any]:
        won = Sum(F("stacks__wagers__returned") - F("stacks__wagers__stake"))
        bettors = Guest.objects.filter(stacks__wagers__hand=self.subject)
        return list(bettors.annotate(won=won).order_by("pk"))

    def consequences(self) -> list[str]:
        return [
            *(
                f"{named(guest)} {'gives' if guest.won > 0 else 'gets'} back "
                f"{in_chips(abs(int(guest.won)))}."
                for guest in self._bettors()
                if guest.won
            ),
            "New ledger entries put every guest back as if the hand had not been played.",
            "The hand's record and its marks on the roads stay.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        chips.reverse(order, self.subject)
        return f"Hand {self.subject.number} is reversed."
