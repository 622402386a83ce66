"""What the command line may change."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

ROOT: Final = Path(__file__).resolve().parents[1]
# Beside the code and not in the temporary folder, which may be memory, where fsync is free.
SCRATCH: Final = ROOT / ".bench"


@dataclass(frozen=True)
class Options:
    runs: int
    seconds: float
    pace: float
    servers: list[str]
    tables: list[int]
    loads: list[str]
    steps: int
    hands: int
    checkout: Path
    verbose: bool

    @property
    def ours(self) -> list[str]:
        """The servers for a case that has no use for the baseline."""
        return [name for name in self.servers if name != "socketio"] or ["daphne"]
