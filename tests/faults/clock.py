"""A wall clock that a test sets for one process. Its monotonic clock is left alone."""

from datetime import UTC, datetime
from pathlib import Path

from tests.rig import needs


class WallClock:
    def __init__(self, house):
        self._house, self._file = house, house.folder / "clock"
        self.run(ahead=0)

    def serve(self):
        """The process that goes by this clock."""
        library = needs.file("libfaketime", Path("/usr"), "lib*/*/faketime/libfaketimeMT.so.1")
        server = self._house.serve(
            "misled",
            LD_PRELOAD=str(library),
            FAKETIME_TIMESTAMP_FILE=str(self._file),
            FAKETIME_NO_CACHE="1",
            FAKETIME_DONT_FAKE_MONOTONIC="1",
            FAKETIME_FORCE_MONOTONIC_FIX="0",
            NO_FAKE_STAT="1",
            TZ="UTC",
        )
        # The library leaves these behind when its process is killed.
        for name in ("faketime_shm", "sem.faketime_sem"):
            Path(f"/dev/shm/{name}_{server.process.pid}").unlink(missing_ok=True)
        return server

    def run(self, ahead):
        """At the usual speed, so many seconds ahead of the true time."""
        self._write(f"{ahead:+}")

    def stop(self, at):
        self._write(f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S}")

    def _write(self, setting):
        new = self._file.with_suffix(".new")
        new.write_text(setting)
        new.replace(self._file)
