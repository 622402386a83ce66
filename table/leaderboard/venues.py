"""Whose standings an address leads to, and whether they have changed."""

from collections.abc import Collection
from typing import Final, Literal, NamedTuple, TypeAlias

from table.play.store import rows

Kind: TypeAlias = Literal["nights", "tables"]

_FIND: Final = {
    "nights": "SELECT id, 0 FROM table_night WHERE slug = %s",
    "tables": "SELECT night_id, id FROM table_table WHERE slug = %s",
}
# No term ever falls, so neither does the sum. A partial index spares reading every stack.
_MARK: Final = (
    "sum(1 + standings_mark + (SELECT coalesce(sum(guest_edits), 0) FROM table_stack"
    " WHERE table_stack.table_id = table_table.id AND guest_edits > 0))"
)


class Address(NamedTuple):
    kind: Kind
    slug: str


class Venue(NamedTuple):
    """A night, or a table that is in none."""

    is_night: bool
    pk: int


def find(address: Address) -> Venue | None:
    for night_id, table_id in rows.select(_FIND[address.kind], address.slug):
        return Venue(is_night=bool(night_id), pk=night_id or table_id)
    return None


def marks(venues: Collection[Venue]) -> dict[Venue, int]:
    """For each, a number that rises in the same commit as any change to its board."""
    found = dict.fromkeys(venues, 0)
    for is_night, column in ((True, "night_id"), (False, "id")):
        if ids := ",".join(f"{venue.pk:d}" for venue in venues if venue.is_night == is_night):
            summed = rows.select(
                f"SELECT {column}, {_MARK} FROM table_table JOIN table_round ON table_id = id"
                f" WHERE {column} IN ({ids}) GROUP BY {column}"
            )
            found |= {Venue(is_night, pk): int(mark) for pk, mark in summed}
    return found
