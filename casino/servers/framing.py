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
    """The text, if this is exactly one faultless text frame under 64 KiB, as most commands are."""
    if len(data) - 6 < 126:
        head, length = bytes([WHOLE_TEXT_FRAME, MASKED + max(len(data) - 6, 0)]), len(data) - 6
    elif 126 <= (length := len(data) - 8) < 2**16:
        head = struct.pack("!BBH", WHOLE_TEXT_FRAME, MASKED + 126, length)
    else:
        return None
    if length < 0 or not data.startswith(head):
        return None
    start = len(head) + 4
    mask = (data[len(head) : start] * (length // 4 + 1))[:length]
    try:
        return (int.from_bytes(data[start:]) ^ int.from_bytes(mask)).to_bytes(length).decode()
    except UnicodeError:
        return None
