"""What a host does about one guest, and the answer to a guest who wants their seat back."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from table.admin.base.action_page import ActionForm, ActionView, named
from table.models import Claim, Guest
from table.play.pit import Order, people


class GuestAction(ActionView[Guest]):
    model = Guest
    permission = "table.change_guest"

    def title(self) -> str:
        return f"{self.button} {named(self.subject)}?"

    def obstacle(self) -> str | None:
        if self.subject.is_house:
            return "That is a house guest. Forbid company at the table instead."
        return "That guest has been erased." if self.subject.erased else None


class RenameForm(ActionForm):
    name = forms.CharField(label="New name", widget=forms.TextInput({"dir": "auto"}))


class Rename(GuestAction):
    button = "Rename"
    form_class = RenameForm

    def prepare(self, form: RenameForm) -> None:
        form.initial["name"] = self.subject.name

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        people.rename(order, self.subject, data["name"])
        return f"Renamed to {named(self.subject)}."


class Mute(GuestAction):
    button = "Mute"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        people.mute(order, self.subject, muted=True)
        return f"{named(self.subject)} can play, but not chat."


class Unmute(GuestAction):
    button = "Unmute"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        people.mute(order, self.subject, muted=False)
        return f"{named(self.subject)} can chat again."


class StandUp(GuestAction):
    button = "Stand up"

    def consequences(self) -> list[str]:
        return [
            "They lose their seat and keep their chips. Bets in play are settled first.",
            "They may sit again, unless they are in a tournament: it takes one entry a guest.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        people.stand_up(order, self.subject)
        return f"{named(self.subject)} is stood up, once any bets in play are settled."


class Ban(GuestAction):
    button = "Ban"
    needs_reason = grave = True
    warning = "You can lift the ban, but their seat may be gone by then."

    def consequences(self) -> list[str]:
        return [
            "They are stood up and shut out of every table. Bets in play are settled first.",
            "They leave the standings. Their chips stay on the books.",
            "A ban knows only their browser. "
            "A new one can watch and chat, and can sit unless the table is locked.",
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        people.ban(order, self.subject)
        return f"{named(self.subject)} is banned."


class Unban(GuestAction):
    button = "Unban"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        people.unban(order, self.subject)
        return f"{named(self.subject)} may play again."


class Erase(GuestAction):
    button = "Erase"
    needs_reason = grave = True

    def consequences(self) -> list[str]:
        guest = self.subject
        others = Guest.objects.filter(name=guest.name).exclude(pk=guest.pk).exclude(same_as=guest)
        numbers = ", ".join(f"#{pk}" for pk in others.values_list("pk", flat=True)[:20])
        return [
            f"Their name becomes “{people.ERASED_NAME}” everywhere, and their chat is deleted.",
            "They are stood up, and their browser is signed out for good.",
            "They leave the standings. Their bets and chips stay on the books, under their number.",
            "What others have written about them, in chat or an announcement, stays.",
            *([f"Others have this name, and are not erased: {numbers}."] if numbers else []),
        ]

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        people.erase(order, self.subject)
        return f"Guest #{self.subject.pk} is erased."


class AnswerClaim(ActionView[None]):
    """The address names both guests, since an asker may change whom they ask to be."""

    permission = "table.change_guest"
    GONE = "That request has been answered or changed."

    def find(self) -> None:
        return None

    def claim(self) -> Claim | None:
        claims = Claim.objects.select_related("asker", "wanted")
        return claims.filter(asker=self.kwargs["asker"], wanted=self.kwargs["wanted"]).first()

    def obstacle(self) -> str | None:
        return None if self.claim() else self.GONE

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        if claim := self.claim():
            return self.answer(order, claim)
        raise ValidationError(self.GONE)

    def answer(self, order: Order, claim: Claim) -> str:
        raise NotImplementedError


class ApproveClaim(AnswerClaim):
    button = "Give the seat back"

    def answer(self, order: Order, claim: Claim) -> str:
        people.return_seat(order, claim)
        return f"{named(claim.wanted)} is back, in the new browser."


class DeclineClaim(AnswerClaim):
    button = "Decline the request"

    def answer(self, order: Order, claim: Claim) -> str:
        people.decline_claim(order, claim)
        return f"Declined the request from {named(claim.asker)}."
