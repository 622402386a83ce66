"""The answer of the standings' routes. All of it but `now` is encoded and compressed only once."""

import struct
import zlib
from collections.abc import Mapping
from datetime import datetime
from typing import Final

import msgspec

from table.play import show

GZIP_WINDOW: Final = 31
# RFC 1951, 3.2.4: the last block of a stream, whose bytes are stored as they are.
LAST_STORED_BLOCK: Final = struct.Struct("<BHH")
GZIP_TRAILER: Final = struct.Struct("<II")


class Document:
    def __init__(self, fields: Mapping[str, object], *, dated: bool) -> None:
        """One that is `dated` ends with the time at which it is sent, as `now`."""
        self._dated = dated
        self._start = msgspec.json.encode(fields).removesuffix(b"}")
        deflater = zlib.compressobj(level=3, wbits=GZIP_WINDOW)
        self._gzip_start = deflater.compress(self._start) + deflater.flush(zlib.Z_SYNC_FLUSH)
        self._checksum = zlib.crc32(self._start)

    def length(self, now: datetime) -> int:
        return len(self._start) + len(self._end(now))

    def plain(self, now: datetime) -> bytes:
        return self._start + self._end(now)

    def gzipped(self, now: datetime) -> bytes:
        end = self._end(now)
        block = LAST_STORED_BLOCK.pack(1, len(end), len(end) ^ 0xFFFF)
        trailer = GZIP_TRAILER.pack(zlib.crc32(end, self._checksum), len(self._start) + len(end))
        return b"".join((self._gzip_start, block, end, trailer))

    def _end(self, now: datetime) -> bytes:
        return b',"now":%d}' % show.milliseconds(now) if self._dated else b"}"
