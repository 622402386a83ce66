"""What one client may ask of one process. Each is far above what a browser does."""

from dataclasses import dataclass, field
from typing import Final

LONGEST_COMMAND: Final = 16_384
DEEPEST_NESTING: Final = 8
COMMANDS_A_SECOND: Final = 30
BENDS_A_SECOND: Final = 40
BURST: Final = 60
UNANSWERED: Final = 120
# Beyond this many refused frames even refusing costs too much. A long one counts as several.
EXCESS_A_SECOND: Final = 100
EXCESS_BURST: Final = 2000
EXCESS_CHARACTERS: Final = 4096
STANDINGS_A_PAGE: Final = 100
SOCKETS_A_GUEST: Final = 16
WATCHERS_A_TABLE: Final = 2000
# A whole party can share an address, but one address must not fill the table.
WATCHERS_AN_ADDRESS: Final = 1500

# A guest who gets no answer tries another process, and may since have changed their mind there.
COMMAND_WAITS_SECONDS: Final = 6.0
COMMAND_WAITS_WITH_ANOTHER_SOCKET_SECONDS: Final = 2.0


@dataclass(slots=True)
class Allowance:
    """A token bucket."""

    per_second: float
    burst: float
    _spent: float = field(default=0, init=False)
    _at: float = field(default=0, init=False)

    def take(self, now: float, cost: int = 1) -> bool:
        self._spent = max(self._spent - (now - self._at) * self.per_second, 0)
        self._at = now
        if self._spent + cost > self.burst:
            return False
        self._spent += cost
        return True
