"""Text frames (RFC 6455, section 5.2), in one step. The servers take several times as long."""

import struct
from typing import Final

WHOLE_TEXT_FRAME: Final = 0x81
MASKED: Final = 0x80


def framed(text: str) -> bytes:
    payload = text.encode()
    if len(payload) < 126:
        return struct.pack("!BB", WHOLE_TEXT_FRAME, len(payload)) + payload
    if len(payload) < 2**16:
        return struct.pack("!BBH", WHOLE_TEXT_FRAME, 126, len(payload)) + payload
    return struct.pack("!BBQ", WHOLE_TEXT_FRAME, 127, len(payload)) + payload


def unframed(data: bytes) -> str | None:
    """The text, if this is exactly one short and faultless text frame, as most commands are."""
    length = len(data) - 6
    if not (0 <= length < 126 and data[0] == WHOLE_TEXT_FRAME and data[1] == MASKED + length):
        return None
    mask = (data[2:6] * 32)[:length]
    try:
        return (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length).decode()
    except UnicodeError:
        return None
