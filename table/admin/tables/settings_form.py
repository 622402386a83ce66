"""A table's settings, as a form."""

from typing import TYPE_CHECKING, Any, Final

from django import forms
from django.utils.html import format_html

from table.admin.base.action_page import key_field, reason_field
from table.models import Table
from table.play.text import tidy
from table.rules.bets import SIDE_BETS, Bet

if TYPE_CHECKING:
    _ModelForm = forms.ModelForm[Table]
else:
    _ModelForm = forms.ModelForm

CHIPS: Final = ("minimum", "maximum", "stack", "even_stakes", "fresh_stacks")
GAME: Final = ("game", "commission_boxes", "side_bets")
PLAY: Final = ("betting_seconds", "pace", "squeeze", "company_allowed")
SETTINGS: Final = (*CHIPS, *GAME, *PLAY, "listed")


def _with_its_pay(bet: Bet) -> str:
    lines = (
        f"{line.when}: {f'{float(line.pays):g} to 1' if line.pays else 'a push'}."
        for line in bet.lines
    )
    return format_html("<span><b>{}</b> <small>{}</small></span>", bet.label, " ".join(lines))


class SettingsForm(_ModelForm):
    key = key_field()
    reason = reason_field()
    side_bets = forms.MultipleChoiceField(
        choices=[(key, _with_its_pay(bet)) for key, bet in SIDE_BETS.items()],
        widget=forms.CheckboxSelectMultiple({"class": "side-bets"}),
        required=False,
    )


class TableForm(SettingsForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The page sends back what it first showed, so a stale tab undoes nobody's later change.
        echoed = not self.is_bound or any(name.startswith("initial-") for name in self.data)
        for name, field in self.fields.items():
            field.show_hidden_initial = echoed and name not in ("key", "reason")
            # Or Back would fill in old values, which would then count as changes.
            field.widget.attrs["autocomplete"] = "off"
        if self.instance.night and "stack" in self.fields:
            self.fields["stack"].help_text = (
                "For a guest whose first seat of the night is here. "
                "The night's other tables keep their own."
            )

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])

    def changes(self) -> dict[str, object]:
        names = [name for name in self.changed_data if name not in ("key", "reason")]
        return {name: self.cleaned_data[name] for name in names}
