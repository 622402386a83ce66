"""The titles of nights and the names of clubs, tidied and refused as a guest's name is."""

from typing import Final

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_noop

from table.play.refusals import BadName
from table.play.text import tidy_within

LONGEST_TITLE: Final = 60


def checked(title: str) -> str:
    line = tidy_within(title, LONGEST_TITLE)
    if line is None:
        too_long = gettext_noop("A name can have at most %(most)s characters.")
        raise BadName(too_long, most=LONGEST_TITLE)
    if not line:
        raise BadName(gettext_noop("Give it a name, so that your guests know it."))
    return line


def valid(title: str) -> str:
    """As `checked`, for the pit and its forms."""
    try:
        return checked(title)
    except BadName as refusal:
        raise ValidationError(refusal.sentence(), refusal.code) from None
