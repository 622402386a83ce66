"""The boards that this process keeps, each worked out on the Reader once for each change.

Nobody has to tell it of a change. It asks the database for a venue's mark, which is one short
query, so it is as right about another process's commits as about its own.
"""

import asyncio
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Final, NamedTuple
from weakref import WeakValueDictionary

from cachetools import TTLCache

from table.leaderboard import venues
from table.leaderboard.board import Board, work_out
from table.leaderboard.venues import Address, Venue
from table.live.dealers.database import Reader

# Changes that come sooner share the next working-out. A board that is slow to work out rests
# longer, since sockets that are opening wait for the same thread.
SHORTEST_REST_SECONDS: Final = 0.25
LONGEST_REST_SECONDS: Final = 2.0
RESTS_A_WORK: Final = 20
# No mark shows an edit that was made in the database by hand.
KEPT_SECONDS: Final = 60
ROWS_KEPT: Final = 50_000
ROWS_FOR_THE_REST_OF_A_BOARD: Final = 20
ADDRESSES_KEPT: Final = 10_000


class _Kept(NamedTuple):
    board: Board
    rests_until: float

    def weight(self) -> int:
        return len(self.board.rows) + len(self.board.revisions) + ROWS_FOR_THE_REST_OF_A_BOARD


@dataclass
class _Askers:
    """Those who want one venue's board at present. A look serves all who asked before it began."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    asked: int = 0
    served: int = 0
    board: Board | None = None


class Boards:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._venues: TTLCache[Address, Venue] = TTLCache(ADDRESSES_KEPT, KEPT_SECONDS)
        self._kept: TTLCache[Venue, _Kept] = TTLCache(
            ROWS_KEPT, KEPT_SECONDS, getsizeof=_Kept.weight
        )
        self._askers = WeakValueDictionary[Venue, _Askers]()

    async def venue(self, address: Address) -> Venue | None:
        if found := self._venues.get(address):
            return found
        if found := await self._reader.read(partial(venues.find, address)):
            self._venues[address] = found
        return found

    async def fresh(self, venue: Venue) -> Board:
        """It includes every commit that was made before this call."""
        askers = self._askers.setdefault(venue, _Askers())
        ticket = askers.asked = askers.asked + 1
        async with askers.turn:
            if askers.board and askers.served >= ticket:
                return askers.board
            serves = askers.asked
            if not (board := (await self.unchanged([venue])).get(venue)):
                if kept := self._kept.get(venue):
                    await asyncio.sleep(kept.rests_until - time.monotonic())
                serves = askers.asked
                self._kept[venue] = kept = await self._reader.read(partial(_work_out, venue))
                board = kept.board
            askers.board, askers.served = board, serves
            return board

    async def unchanged(self, wanted: Collection[Venue]) -> dict[Venue, Board]:
        """Those of their boards that are kept and still right."""
        kept = {venue: one.board for venue in wanted if (one := self._kept.get(venue))}
        marks = await self._reader.read(partial(venues.marks, kept)) if kept else {}
        return {venue: board for venue, board in kept.items() if board.mark == marks[venue]}


def _work_out(venue: Venue) -> _Kept:
    began = time.thread_time()
    board = work_out(venue)
    rest = min(RESTS_A_WORK * (time.thread_time() - began), LONGEST_REST_SECONDS)
    return _Kept(board, time.monotonic() + max(rest, SHORTEST_REST_SECONDS))
