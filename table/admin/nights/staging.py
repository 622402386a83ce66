"""A night's title, felt and logo, and the table on its TV."""

from typing import Any

from django import forms
from django.conf import settings
from django.db import transaction
from django.shortcuts import get_object_or_404

from table.admin.base.action_page import ActionForm
from table.admin.nights.actions import NightAction, TitleForm
from table.models import Felt, Table
from table.play.house import logos
from table.play.pit import Order, nights, staging


class LookForm(TitleForm):
    felt = forms.ChoiceField(choices=Felt, required=False, widget=forms.RadioSelect)


class RenameNight(NightAction):
    button = "Save"
    form_class = LookForm

    def title(self) -> str:
        return f"{self.subject}: title and felt"

    def prepare(self, form: LookForm) -> None:
        form.initial.update(title=self.subject.name, felt=self.subject.felt)

    @transaction.atomic
    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        if data["felt"] not in ("", self.subject.felt):
            staging.set_felt(order.part("felt"), self.subject, Felt(data["felt"]))
        nights.rename(order, self.subject, data["title"])
        return f"Every screen now shows {self.subject} so. Its link and code are the same."


class LogoForm(ActionForm):
    logo = forms.FileField(
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
        error_messages={"required": "Choose a picture."},
        help_text=(
            f"PNG, JPEG or WebP, of at most 16 MiB and {logos.MOST_PIXELS // 10**6} million "
            "pixels. A dark one on a clear ground is given a light plate."
        ),
    )

    def clean_logo(self) -> bytes:
        file = self.cleaned_data["logo"]
        if file.size > settings.LARGEST_LOGO_BYTES:
            raise forms.ValidationError("A logo may have at most 16 MiB. Choose a smaller file.")
        return logos.encode(file)


class SetLogo(NightAction):
    button = "Use this logo"
    form_class = LogoForm
    template = "admin/nights/logo.html"

    def title(self) -> str:
        return f"{self.subject}: logo"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        staging.set_logo(order, self.subject, data["logo"])
        return "The logo is on the felt, the TV, the QR card and the results."


class RemoveLogo(NightAction):
    button = "Remove the logo"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        staging.set_logo(order, self.subject, None)
        return "The logo is gone."


class Pin(NightAction):
    button = "Keep the TV on this table"

    def find(self) -> Any:
        self.table = get_object_or_404(Table, pk=self.kwargs["table"])
        return super().find()

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        staging.pin(order, self.subject, self.table)
        return f"The TV goes to {self.table} once its present hand is over, and stays."


class Unpin(NightAction):
    button = "Let the TV choose"

    def carry_out(self, order: Order, data: dict[str, Any]) -> str:
        staging.pin(order, self.subject, None)
        return "The TV goes to wherever most is at stake."
