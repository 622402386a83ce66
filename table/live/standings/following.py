"""Pushing boards to the sockets that have asked for them."""

import asyncio
import logging
import math
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Final, NoReturn, TypeAlias

from django.db import Error as DatabaseError
from msgspec import Struct

from table.leaderboard.board import Board
from table.leaderboard.venues import Address, Venue
from table.live.dealers.room import Room
from table.live.standings.boards import Boards
from table.live.wire import protocol
from table.live.wire.protocol import FollowStandings

logger = logging.getLogger(__name__)

LOOK_SECONDS: Final = 0.5
SOONEST_LOOK_SECONDS: Final = 0.1
CATCH_UP_SECONDS: Final = 0.15
# A few at a time, so that a crowd of phones never keeps a table waiting.
AT_A_TIME: Final = 10
PAUSE_SECONDS: Final = 0.001


@dataclass(slots=True, eq=False)
class Feed:
    """One kind of message to one socket. It is sent at first, and then whenever it differs."""

    address: Address
    word: Callable[[Board], Struct]
    send: Callable[[str], Awaitable[None]]
    room: Room | None = None
    """Its table, whose events come first: standings must not give a result away."""
    repeat_seconds: float = math.inf

    board: Board | None = None
    """The last that it was worded from."""
    sent_at: float = 0
    sent: Struct | None = None
    venue: Venue | None = None


_Keyed: TypeAlias = list[tuple[object, Feed]]


def standings_feed(
    address: Address,
    wish: FollowStandings,
    tag: int | None,
    send: Callable[[str], Awaitable[None]],
    room: Room | None = None,
) -> Feed | None:
    page = partial(Board.page, skip=wish.skip, rows=wish.rows, tag=tag)
    return Feed(address, page, send, room) if wish.on else None


class Following:
    def __init__(self, boards: Boards, wake: Callable[[int, int], None]) -> None:
        """`wake` has a table's Dealer catch up to a revision."""
        self._boards, self._wake = boards, wake
        self._feeds: dict[object, Feed] = {}
        self._asked = asyncio.Event()
        self._pushing: dict[Venue, asyncio.Task[None]] = {}

    def set(self, key: object, feed: Feed | None) -> None:
        """Begin, replace or end the feed that has this key."""
        if feed:
            self._feeds[key] = feed
            self._asked.set()
        else:
            self._feeds.pop(key, None)

    async def run(self) -> NoReturn:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(
                    LOOK_SECONDS - SOONEST_LOOK_SECONDS if self._feeds else None
                ):
                    await self._asked.wait()
            self._asked.clear()
            await _surviving(self._look())
            await asyncio.sleep(SOONEST_LOOK_SECONDS)

    async def _look(self) -> None:
        feeds: dict[Venue, _Keyed] = defaultdict(list)
        for key, feed in list(self._feeds.items()):
            feed.venue = feed.venue or await self._boards.venue(feed.address)
            if feed.venue and feed.venue not in self._pushing:
                feeds[feed.venue].append((key, feed))
        unchanged = await self._boards.unchanged(feeds)
        for venue, own in feeds.items():
            board = unchanged.get(venue)
            if owed := [(key, feed) for key, feed in own if not _has(feed, board)]:
                self._pushing[venue] = asyncio.create_task(
                    _surviving(self._push(venue, board, owed))
                )

    async def _push(self, venue: Venue, board: Board | None, owed: _Keyed) -> None:
        try:
            board = board or await self._boards.fresh(venue)
            if behind := await self._send(board, owed):
                await asyncio.sleep(CATCH_UP_SECONDS)
                await self._send(board, behind)
        finally:
            del self._pushing[venue]

    async def _send(self, board: Board, owed: _Keyed) -> _Keyed:
        """Returns those whose tables have yet to be told all that the board includes."""
        behind = []
        for count, (key, feed) in enumerate(owed, start=1):
            if count % AT_A_TIME == 0:
                await asyncio.sleep(PAUSE_SECONDS)
            if self._feeds.get(key) is not feed:
                continue
            room = feed.room
            if room and (room.revision or 0) < (revision := board.revisions[room.table_id]):
                self._wake(room.table_id, revision)
                behind.append((key, feed))
                continue
            feed.board, message = board, feed.word(board)
            if message != feed.sent or _is_overdue(feed):
                feed.sent, feed.sent_at = message, asyncio.get_running_loop().time()
                await feed.send(protocol.encoded(message))
        return behind


def _has(feed: Feed, board: Board | None) -> bool:
    return board is not None and feed.board is board and not _is_overdue(feed)


def _is_overdue(feed: Feed) -> bool:
    return asyncio.get_running_loop().time() >= feed.sent_at + feed.repeat_seconds


async def _surviving(work: Awaitable[None]) -> None:
    """The next look tries again. The sweep says when the database is failing."""
    try:
        await work
    except DatabaseError:
        pass
    except Exception:
        logger.exception("The standings could not be pushed")
