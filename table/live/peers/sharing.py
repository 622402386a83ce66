"""Which of this process's tables have sockets in another. Only of those is there news to send."""

import asyncio
from typing import Final

from table.live.peers.relay import Note, Relay

# The sweep finds who else has sockets every two seconds. A greeting only makes it known sooner.
SHARED_SECONDS: Final = 5.0


class Sharing:
    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._shared_until: dict[int, float] = {}

    def join(self, table_id: int) -> None:
        """The table has its first socket here."""
        self._shared_until[table_id] = 0
        self._relay.follow(table_id)
        self._relay.tell({"type": "hello", "table": table_id, "new": True})

    def leave(self, table_id: int) -> None:
        del self._shared_until[table_id]
        self._relay.unfollow(table_id)

    def is_here(self, table_id: int) -> bool:
        return table_id in self._shared_until

    def is_wanted(self, table_id: int) -> bool:
        """Whether to send its notes. With no socket here, we cannot know who else has one."""
        until = self._shared_until.get(table_id)
        return until is None or until > asyncio.get_running_loop().time()

    def found_elsewhere(self, table_id: int) -> None:
        if self.is_here(table_id):
            self._shared_until[table_id] = asyncio.get_running_loop().time() + SHARED_SECONDS

    def hear_hello(self, note: Note) -> None:
        self.found_elsewhere(note["table"])
        if note["new"] and self.is_here(note["table"]):
            self._relay.tell({**note, "new": False})
