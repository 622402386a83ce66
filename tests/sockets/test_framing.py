"""Our short cuts agree with a whole implementation of the protocol."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from casino.servers.framing import framed, unframed

pytestmark = pytest.mark.house("embedded")


def from_a_client(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


@pytest.mark.parametrize("length", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_made_as_the_library_makes_it(length):
    text = "é" * (length // 2) + "x" * (length % 2)
    assert framed(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


@given(st.text(max_size=60), st.sampled_from([0, 100, 125, 126, 127, 65_535]))
def test_a_short_frame_is_read_and_any_other_is_left_to_the_server(text, padding):
    text += "x" * padding
    payload = text.encode()
    frame = from_a_client(payload)
    if len(payload) >= 2**16:
        assert unframed(frame) == ([], frame)
        return
    others = [frame[:-1], framed(text + "123456"), from_a_client(payload + b"\xff")]
    others += [from_a_client(payload, Opcode.BINARY), from_a_client(payload, fin=False)]
    for other in (b"", *others):
        assert unframed(frame * 2 + other) == ([text] * 2, other)


def test_a_command_in_pieces_is_read_whole_even_if_a_piece_looks_like_a_frame(shared, join):
    mei, other = join(shared), join(shared)
    disguised = from_a_client(b'{"type": "sync", "id": "inner"}')
    header = bytes([0x82, 0x80 + len(disguised), 0, 0, 0, 0])
    for piece in (header, disguised):
        mei.socket.socket.sendall(piece)
        other.sync()
    assert mei.next("error")["id"] is None
    command = json.dumps({"type": "sync", "id": "whole"})
    mei.socket.send([command[:9], command[9:]])
    assert mei.next("ok")["id"] == "whole"
