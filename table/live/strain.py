"""Whether a process is behind, and so how many sockets it has room for. It reads no clock."""

import math
from dataclasses import dataclass
from typing import Final

# A party is never told that the house is full: sending a few away would not mend a slow laptop.
FEWEST_SOCKETS: Final = 250

# Behind is either of these. Commands are refused only after 6 seconds, which leaves room for those
# who were let in last to start playing.
LOOP_LATE_SECONDS: Final = 0.1
MAIL_WAITS_SECONDS: Final = 0.2
# Mail that waits while less of a core is in use is waiting for the database.
BUSY: Final = 0.6

# The level is a running mean in which 1 is behind. No one stall can carry it there.
MEAN_OF_SECONDS: Final = 5.0
WORST_SAMPLE: Final = 2.0
LONGEST_SAMPLE_SECONDS: Final = 0.5
EASED: Final = 0.7

# A table costs little until it plays, so those who waited are let in slowly enough to be felt.
GROWTH_A_SECOND: Final = 0.01
# With so much room unused, nobody is waiting for it.
UNWANTED: Final = 1.2

# A house that reconnects is behind for a while, with no more guests than it held before.
EXCUSED_SECONDS_A_RETURN: Final = 0.02
MOST_EXCUSED_SECONDS: Final = 10.0


@dataclass(frozen=True, slots=True)
class Sample:
    seconds: float
    loop_late: float
    mail_waited: float
    """The mean, from a Dealer's taking it up to its commit."""
    cores: float
    sockets: int


class Strain:
    def __init__(self) -> None:
        self.level = 0.0
        self._room = math.inf
        self._excused = 0.0

    def has_room(self, sockets: int) -> bool:
        return sockets < max(self._room, FEWEST_SOCKETS)

    def note_return(self) -> None:
        """Someone who holds a seat has opened a socket."""
        self._excused = min(self._excused + EXCUSED_SECONDS_A_RETURN, MOST_EXCUSED_SECONDS)

    def note(self, sample: Sample) -> None:
        seconds = min(sample.seconds, LONGEST_SAMPLE_SECONDS)
        excused = min(self._excused, seconds)
        self._excused -= excused
        seconds -= excused
        self.level += (_level(sample) - self.level) * seconds / MEAN_OF_SECONDS
        if self.level >= 1:
            self._room = 0
        elif self.level < EASED:
            room = max(self._room, sample.sockets) * (1 + GROWTH_A_SECOND * seconds)
            self._room = math.inf if room > sample.sockets * UNWANTED else room


def _level(sample: Sample) -> float:
    waited = sample.mail_waited if sample.cores > BUSY else 0
    return min(max(sample.loop_late / LOOP_LATE_SECONDS, waited / MAIL_WAITS_SECONDS), WORST_SAMPLE)
