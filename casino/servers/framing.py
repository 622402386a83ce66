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


def unframed(data: bytes) -> tuple[list[str], bytes]:
    """The whole, faultless text frames under 64 KiB with which it begins, and what follows them."""
    texts, at = [], 0
    while len(data) - at >= 6 and data[at] == WHOLE_TEXT_FRAME:
        length, start = data[at + 1] - MASKED, at + 6
        if length == 126 and (longer := int.from_bytes(data[at + 2 : at + 4])) >= 126:
            length, start = longer, at + 8
        elif not 0 <= length < 126:
            break
        if start + length > len(data):
            break
        mask = (data[start - 4 : start] * (length // 4 + 1))[:length]
        payload = int.from_bytes(data[start : start + length]) ^ int.from_bytes(mask)
        try:
            texts.append(payload.to_bytes(length).decode())
        except UnicodeError:
            break
        at = start + length
    return texts, data[at:]
