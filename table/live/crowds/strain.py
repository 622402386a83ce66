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
# Mail waits for the database, unless so much of a core is in use, or the loop is so late.
BUSY_CORES: Final = 0.6
STARVED_SECONDS: Final = 0.02

# The level is a running mean in which 1 is behind. No one stall can carry it there.
MEAN_OF_SECONDS: Final = 5.0
WORST_SAMPLE: Final = 2.0
LONGEST_SAMPLE_SECONDS: Final = 0.5
EASED: Final = 0.7
# Work comes in waves, as hands do, so a house that has been full is slow to believe in a lull.
FALLS_IN_SECONDS: Final = 20.0

# A table costs little until it plays, so those who waited are let in slowly enough to be felt.
GROWTH_A_SECOND: Final = 0.01
# And so much faster for each unit of level below EASED: the house may have been full by mischance.
GROWTH_AT_EASE: Final = 0.15
# With so much room unused, nobody is waiting for it.
UNWANTED: Final = 1.2

# Newcomers a second. The pace falls as the level rises, so that a rush never fills a house by
# what it costs to sit down.
FASTEST_PACE: Final = 200.0
SLOWEST_PACE: Final = 10.0
# Nobody is kept in a line that would take longer.
LINE_SECONDS: Final = 4.0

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

    @property
    def level(self) -> float:
        late, waited = self.loop_late / LOOP_LATE_SECONDS, self.mail_waited / MAIL_WAITS_SECONDS
        return min(max(late, waited), WORST_SAMPLE)

    @property
    def blames_the_database(self) -> bool:
        """Then it says nothing of how much room there is."""
        at_ease = self.cores < BUSY_CORES and self.loop_late < STARVED_SECONDS
        return at_ease and self.mail_waited > EASED * MAIL_WAITS_SECONDS


class Strain:
    def __init__(self) -> None:
        self.level = 0.0
        self.pace = FASTEST_PACE
        self._room = math.inf
        self._excused = 0.0

    @property
    def longest_line(self) -> float:
        return _pace_at(self.level) * LINE_SECONDS

    def has_room(self, sockets: int) -> bool:
        return sockets + 1 <= max(self._room, FEWEST_SOCKETS)

    def note_return(self) -> None:
        """Someone who holds a seat has opened a socket."""
        self._excused = min(self._excused + EXCUSED_SECONDS_A_RETURN, MOST_EXCUSED_SECONDS)

    def note(self, sample: Sample) -> None:
        seconds = min(sample.seconds, LONGEST_SAMPLE_SECONDS)
        excused = min(self._excused, seconds)
        self._excused -= excused
        seconds -= excused
        if sample.blames_the_database:
            self.pace = _pace_at(self.level)
            return
        self.pace = _pace_at(max(sample.level, self.level))
        wary = sample.level < self.level and self._room < math.inf
        self.level += (
            (sample.level - self.level) * seconds / (FALLS_IN_SECONDS if wary else MEAN_OF_SECONDS)
        )
        if self.level >= 1:
            self._room = 0
        elif self.level < EASED:
            growth = GROWTH_A_SECOND + GROWTH_AT_EASE * (EASED - self.level)
            room = max(self._room, sample.sockets) * (1 + growth * seconds)
            self._room = math.inf if room > sample.sockets * UNWANTED else room


def _pace_at(level: float) -> float:
    return max(FASTEST_PACE * (1 - level), SLOWEST_PACE)
