"""Runs this folder's *.test.js, with what the server's own code says to compare against."""

import json
import os
import subprocess
from pathlib import Path
from typing import get_args

from msgspec import to_builtins

from table.play.hand import stickperson
from table.play.public.calls import Call
from table.rules.cards import DECK
from table.rules.hand import Side, deal
from tests.rig import needs

RANK_OF_VALUE = "KA23456789"


def names_of_calls():
    return sorted(kind.__struct_config__.tag for kind in get_args(Call))


def every_hand():
    """One for each pair of first totals and each third card, with the calls that it gets."""
    for player in RANK_OF_VALUE:
        for banker in RANK_OF_VALUE:
            for third in RANK_OF_VALUE:
                hand = deal(["KS", "QH", f"{player}D", f"{banker}C", f"{third}S", "3H"])
                drawing = [] if any(map(hand.is_natural, Side)) else list(Side)
                yield {
                    "player": hand.player,
                    "banker": hand.banker,
                    "winner": hand.winner,
                    "rulings": [to_builtins(stickperson.ruling(hand, side)) for side in drawing],
                    "result": to_builtins(stickperson.result(hand)),
                    "totals": [
                        to_builtins(say(hand, side))
                        for say in (stickperson.shows, stickperson.now_has)
                        for side in Side
                    ],
                }


def test_the_pages_state_and_words(tmp_path):
    node = needs.program("Node", "node")
    facts = tmp_path / "facts.json"
    facts.write_text(
        json.dumps({"calls": names_of_calls(), "hands": list(every_hand()), "deck": DECK})
    )
    done = subprocess.run(
        [node, "--test", *sorted(Path(__file__).parent.glob("*.test.js"))],
        env={**os.environ, "SERVER_FACTS": str(facts)},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, done.stdout + done.stderr
