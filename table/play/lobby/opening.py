"""Tables that guests open. Hold the lobby's lock, so that neither count nor name is stale."""

from itertools import count
from random import Random
from typing import Final

from table.models import Table
from table.models.codes import LETTERS
from table.play import pit
from table.play.pit.tables import ALIKE
from table.play.state import Clock

NAME: Final = "Salon"
SLUG_LETTERS: Final = 6


def opened_by_guests() -> int:
    """How many are open now."""
    return Table.objects.filter(guest_opened=True, closed=False).count()


def open_like(model_id: int | None, clock: Clock, chance: Random) -> Table:
    """With no table to be like, it has a new table's defaults."""
    settings = Table.objects.values(*ALIKE).get(pk=model_id) if model_id else {}
    row = Table(slug=_free_slug(chance), name=_free_name(), guest_opened=True, **settings)
    return pit.open_table(row, None, clock, chance)


def _free_name() -> str:
    """A closed table's name is given again."""
    taken = {str(row).casefold() for row in Table.objects.filter(closed=False).only("slug", "name")}
    names = (f"{NAME} {number}" for number in count(2 if taken else 1))
    return next(name for name in names if name.casefold() not in taken)


def _free_slug(chance: Random) -> str:
    """Its address never is. It has no number, which a night called Salon may need."""
    while True:
        slug = f"{NAME}-{''.join(chance.choices(LETTERS, k=SLUG_LETTERS))}".lower()
        if not Table.objects.filter(slug=slug).exists():
            return slug
