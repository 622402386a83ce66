"""Guests' names in the reasons that hosts type. They stay as typed, until the guest is erased."""

from collections.abc import Iterable

import regex
from django.db.models import Q

from table.models import Action, Guest, Mention


def note(action: Action, concerned: Iterable[Guest]) -> None:
    """Keep each name that the reason holds: its guest may have another by the time of erasing."""
    Mention.objects.bulk_create(
        Mention(action=action, guest=guest, name=guest.name)
        for guest in concerned
        if by_number(action.reason, guest.name, guest.pk) != action.reason
    )


def erase(guest: Guest) -> None:
    """Put their number for each of their names, in every action that concerns them."""
    names = sorted({guest.name, *guest.mentions.values_list("name", flat=True)}, key=len)
    for action in Action.objects.filter(Q(guest=guest) | Q(pk__in=guest.mentions.values("action"))):
        reason = action.reason
        for name in reversed(names):
            reason = by_number(reason, name, guest.pk)
        if reason != action.reason:
            action.redact(reason)
    guest.mentions.all().delete()


def by_number(reason: str, name: str, tag: int) -> str:
    if len(name) < 2:
        return reason
    whole = rf"(?<![\p{{Cased}}\d#]){regex.escape(name)}(?![\p{{Cased}}\d])"
    # "Sam #7" is another Sam, unless this one is 7.
    return regex.sub(rf"{whole}( #{tag}\b|(?! #\d))", f"#{tag}", reason, flags=regex.I)
