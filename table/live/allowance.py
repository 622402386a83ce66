"""How fast one socket may send."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Allowance:
    """A token bucket."""

    per_second: float
    burst: float
    _spent: float = field(default=0, init=False)
    _at: float = field(default=0, init=False)

    def take(self, now: float) -> bool:
        self._spent = max(self._spent - (now - self._at) * self.per_second, 0)
        self._at = now
        if self._spent + 1 > self.burst:
            return False
        self._spent += 1
        return True
