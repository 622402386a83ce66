"""One Dealer's turns at one table, whose rows it keeps from each turn to the next."""

from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random
from typing import Final
from uuid import UUID

from table.live.turn import Agenda, Report, take_turn
from table.play.locked import SYSTEM_CHANCE, Clock, LockedTable

# A guest who is renamed in the instant that they sit is the one change that no revision shows.
KEPT_FOR: Final = timedelta(minutes=2)
SYSTEM_CLOCK: Final = partial(datetime.now, UTC)


class Visits:
    def __init__(
        self,
        table_id: int,
        lease_id: UUID,
        clock: Clock = SYSTEM_CLOCK,
        chance: Random = SYSTEM_CHANCE,
    ) -> None:
        self._table_id, self._lease_id = table_id, lease_id
        self._clock, self._chance = clock, chance
        self._kept: LockedTable | None = None
        self._uncommitted: LockedTable | None = None
        self._read_at = clock()

    def take_turn(
        self, agenda: Agenda, sockets: dict[UUID, int | None], heard: int | None
    ) -> Report:
        """Call it inside a transaction. Until `committed`, nothing that it changed is trusted."""
        table, self._kept, self._uncommitted = self._kept, None, None
        if not (table and table.lock_again() and abs(table.now - self._read_at) < KEPT_FOR):
            table = LockedTable(self._table_id, self._clock, self._chance, wait=False)
            self._read_at = table.now
        report = take_turn(table, self._lease_id, agenda, sockets, heard)
        self._uncommitted = table
        return report

    def committed(self) -> None:
        self._kept, self._uncommitted = self._uncommitted, None
