"""The lobby's tables as they stand for one guest, in one statement. It takes no lock."""

from typing import Final, NamedTuple

from table.models import Guest
from table.play.store import rows
from table.rules.amounts import CHIP
from table.rules.seats import SEATS

# House guests keep a seat free, unless their bets are in play and they cannot give way yet.
LISTED: Final = f"""
    SELECT here.id, minimum, count(*) FILTER (WHERE style = ''),
        night_id IS NULL AND NOT (locked OR rehearsal) AND paused_at IS NULL AND fault = '',
        count(seat) < {len(SEATS)} AND queue = '[]',
        count(*) FILTER (WHERE guest_id = %s) > 0,
        NOT fresh_stacks AND EXISTS (
            SELECT 1 FROM table_stack own
            WHERE own.table_id = here.id AND own.guest_id = %s AND own.chips / {CHIP} < minimum
        )
    FROM table_table here JOIN table_round ON table_round.table_id = here.id
    LEFT JOIN table_stack ON table_stack.table_id = here.id AND seat IS NOT NULL
    LEFT JOIN table_guest ON table_guest.id = guest_id
    WHERE listed AND NOT closed {{only}} GROUP BY here.id, table_round.table_id
"""


class Listing(NamedTuple):
    pk: int
    minimum: int
    people: int
    open_to_all: bool
    """Unlocked and running, and neither in a night nor a rehearsal."""
    has_room: bool
    """A seat is free, and nobody is queueing for it."""
    sits_here: bool
    broke_here: bool
    """They cannot make the minimum, and the table gives no fresh stacks."""

    @property
    def has_a_seat(self) -> bool:
        return self.sits_here or (self.open_to_all and self.has_room)

    @property
    def rank(self) -> tuple[bool, int, int, int]:
        """The best is lowest."""
        return not self.open_to_all, self.minimum, -self.people, self.pk


def survey(guest: Guest, table_id: int | None = None) -> list[Listing]:
    """Every table that is listed and open, or just this one if it is."""
    sql = LISTED.format(only=f"AND here.id = {table_id:d}" if table_id else "")
    return [Listing._make(row) for row in rows.select(sql, guest.pk, guest.pk)]
