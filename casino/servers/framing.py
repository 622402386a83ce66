"""A text frame, made in one step. Each server's own way takes several times as long."""

import struct
from typing import Final

WHOLE_TEXT_FRAME: Final = 0x81


def framed(text: str) -> bytes:
    """RFC 6455, section 5.2."""
    payload = text.encode()
    if len(payload) < 126:
        return struct.pack("!BB", WHOLE_TEXT_FRAME, len(payload)) + payload
    if len(payload) < 2**16:
        return struct.pack("!BBH", WHOLE_TEXT_FRAME, 126, len(payload)) + payload
    return struct.pack("!BBQ", WHOLE_TEXT_FRAME, 127, len(payload)) + payload
