"""Where a guest has chips: one holding for each night, and one for each other table."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Final

from table.models import Guest, Night, Stack, Table

PREFETCH: Final = ("stacks__table__night", "purses")


@dataclass(frozen=True, slots=True)
class Holding:
    place: Night | Table
    stacks: list[Stack]
    """The latest first."""
    purse: int

    @property
    def stack(self) -> Stack:
        return next((stack for stack in self.stacks if stack.seat), self.stacks[0])

    @property
    def net(self) -> int:
        return sum(stack.net for stack in self.stacks)

    @property
    def chips(self) -> int:
        """With open bets, and less any commission that is owed."""
        return self.purse + self.stack.funds


def of(guest: Guest) -> list[Holding]:
    purses = {purse.night_id: purse.chips for purse in guest.purses.all()}
    places: dict[Night | Table, list[Stack]] = defaultdict(list)
    for stack in sorted(guest.stacks.all(), key=lambda stack: -stack.pk):
        # House guests have no purse, so theirs stay apart.
        night = stack.table.night if stack.table.night_id in purses else None
        places[night or stack.table].append(stack)
    return [
        Holding(place, stacks, purses[place.pk] if isinstance(place, Night) else 0)
        for place, stacks in places.items()
    ]
