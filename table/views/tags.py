"""`{% load evening %}`: guests, amounts and awards, in the pages that the server writes."""

from collections import Counter
from typing import Any, Final

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy, ngettext

from table import addresses
from table.books.evenings.lines import Award
from table.books.standings import Standing
from table.leaderboard.contest import NAMES_ON_A_STEP, PODIUM_PLACES
from table.play.show.likeness import likeness
from table.rules.amounts import in_chips

AWARDS: Final = {
    "biggest_win": gettext_lazy("Biggest win"),
    "longest_run": gettext_lazy("Longest run"),
    "best_comeback": gettext_lazy("Best comeback"),
    "long_shot": gettext_lazy("Long shot"),
    "best_night": gettext_lazy("Best night"),
    "most_wins": gettext_lazy("Most nights won"),
    "most_nights": gettext_lazy("Most nights played"),
}

register = template.Library()
register.filter("chips", in_chips)


@register.filter
def signed(amount: int) -> str:
    return ("+" if amount > 0 else "−" if amount < 0 else "±") + in_chips(abs(amount))


@register.simple_tag
def net(amount: int) -> str:
    trend = "up" if amount > 0 else "down" if amount < 0 else ""
    return format_html('<b class="net {}">{}</b>', trend, signed(amount))


@register.simple_tag
def score(row: Standing, plain: bool = False) -> str:
    """Chips where there is a final, as two rounds' nets would not be in order."""
    if row.chips is None:
        return signed(row.net) if plain else net(row.net)
    return (
        in_chips(row.chips) if plain else format_html('<b class="net">{}</b>', in_chips(row.chips))
    )


@register.simple_tag
def whose(guest: Any) -> str:
    """The attributes from which a script finds a guest's portrait and colour."""
    portrait = "" if guest.portrait is None else guest.portrait
    house = format_html(' data-house="{}"', style) if (style := getattr(guest, "house", "")) else ""
    return format_html('data-tag="{}" data-portrait="{}"{}', _tag(guest), portrait, house)


@register.simple_tag
def sitter(guest: Any) -> str:
    return format_html('<span class="sitter" {}></span>', whose(guest))


@register.simple_tag(takes_context=True)
def who(context: template.Context, guest: Any) -> str:
    """With their number, if anyone else in the page's `everyone` has a name that looks the same."""
    kept: Any = context.render_context.dicts[0]
    if "alike" not in kept:
        kept["alike"] = Counter(likeness(one.name) for one in context.get("everyone") or ())
    number = f"#{_tag(guest)}" if kept["alike"][likeness(guest.name)] > 1 else ""
    return format_html(
        '<span class="who"><bdi>{}</bdi><small>{}</small></span>', guest.name, number
    )


@register.filter
def podium(rows: list[Any]) -> list[dict[str, Any]]:
    steps = {place: [row for row in rows if row.place == place] for place in PODIUM_PLACES}
    return [
        {"place": place, "guests": own[:NAMES_ON_A_STEP], "more": len(own[NAMES_ON_A_STEP:])}
        for place, own in steps.items()
        if own
    ]


@register.filter
def award_name(award: Award) -> str:
    return str(AWARDS[award.award])


@register.filter
def award_value(award: Award) -> str:
    value = {"count": award.value}
    match award.award:
        case "longest_run":
            return gettext("%(count)s wins in a row") % value
        case "long_shot":
            return gettext("Won at %(count)s to 1") % value
        case "most_wins" | "most_nights":
            return ngettext("%(count)s night", "%(count)s nights", award.value) % value
    return signed(award.value)


@register.inclusion_tag("table/preview.html", takes_context=True)
def preview(
    context: template.Context, place: Any, about: str, unlisted: bool = False
) -> dict[str, Any]:
    """What a chat app shows of a link. It names no guest, since the app keeps it."""
    site = addresses.site(context["request"])
    link, image = site + context["request"].path, site + static("img/preview.jpg")
    return {"title": str(place), "about": about, "link": link, "image": image, "unlisted": unlisted}


def _tag(guest: Any) -> int:
    """Of a guest's row, or of a line in any standings."""
    return int(getattr(guest, "tag", None) or guest.pk)
