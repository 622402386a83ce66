"""`casino verify`, on files as people save them."""

import io
import json
import os
import subprocess

import pytest
from django.core.management import CommandError, call_command

from table.rules.record import LARGEST_BYTES
from tests.rig.server import CASINO

pytestmark = pytest.mark.django_db


@pytest.fixture
def record(eventful):
    return eventful[0]


def verified(path):
    out = io.StringIO()
    call_command("verify", str(path), stdout=out)
    return out.getvalue()


def test_verify_needs_no_database_and_makes_no_data_folder(record, tmp_path):
    def run(content):
        (tmp_path / "shoe.json").write_text(json.dumps(content))
        settings = {"CASINO_DATA": str(tmp_path / "data"), "DATABASE_URL": "not even an address"}
        done = subprocess.run(
            [*CASINO, "verify", "shoe.json"],
            env={**os.environ, **settings},
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )
        return done.returncode, done.stdout, done.stderr

    assert run(record) == (
        0,
        f"Shoe 1 at {record['table']} holds: 3 settled hands, 4 void and {len(record['rest'])} "
        f"cards undealt follow from the seed of commitment {record['commitment']}.\n",
        "",
    )
    assert run({**record, "hands": record["hands"][:-1]}) == (
        1,
        "",
        "CommandError: shoe.json does not verify: "
        "hand 6: it is missing from its place in the record.\n",
    )
    assert [path.name for path in tmp_path.iterdir()] == ["shoe.json"]


RESAVED = {
    "pretty": lambda record: json.dumps(record, indent=4),
    "sorted": lambda record: json.dumps(record, sort_keys=True, separators=(",", ":")),
    "windows": lambda r: "\ufeff" + json.dumps(r, indent="\t").replace("\n", "\r\n") + "\r\n",
    "annotated": lambda record: json.dumps({"note": "梅的牌靴", **record}, ensure_ascii=False),
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_record_that_was_saved_again_verifies(record, tmp_path, way):
    (tmp_path / "shoe.json").write_bytes(RESAVED[way](record).encode())
    assert "holds: 3 settled hands" in verified(tmp_path / "shoe.json")


def but(**fields):
    return lambda record: json.dumps({**record, **fields}).encode()


UNUSABLE = [
    (lambda record: b"", "it is empty"),
    (lambda record: b"\xef\xbb\xbf \r\n", "it is empty"),
    (lambda record: json.dumps(record).encode()[:900], "not whole, valid JSON: Input data was"),
    (lambda record: json.dumps(record).encode() * 2, "not whole, valid JSON"),
    (lambda record: b"<!doctype html>", "not whole, valid JSON"),
    (lambda record: json.dumps(record).encode("utf-16"), "not UTF-8"),
    (lambda record: b" " * LARGEST_BYTES + b"{}", "over 8 MB"),
    (lambda record: b"[" * 200_000, "nested too deeply"),
    (lambda record: b"[]", "not a shoe's record: Expected `object`, got `array`"),
    (lambda record: b'{"code": "no_such_shoe"}', "missing required field `commitment`"),
    (lambda record: b'{"cut": ' + b"9" * 9000 + b"}", "not a shoe's record"),
    (lambda record: b'{"seed": "\\ud800"}', "valid JSON"),
    (but(seed=None, rest=None), "still live"),
    (but(rehearsal=True, seed=None), "a rehearsal shoe"),
    (but(seed="zz"), "Expected 64 lower-case hex digits - at `$.seed`"),
    (but(cut="200"), "Expected `int`, got `str` - at `$.cut`"),
    (but(cut=True), "`$.cut`"),
    (but(hands=[None]), "`$.hands[0]`"),
    (but(rest=["AS", "1X"]), "Expected a card such as TD - at `$.rest[1]`"),
    (but(ending="a\nb" * 9000), "`$.ending`"),
    (but(numbers={"first": 1, "last": 2**50}), "hand 8: it is missing"),
]


@pytest.mark.parametrize(("content", "cause"), UNUSABLE, ids=[cause for _, cause in UNUSABLE])
def test_a_file_that_is_no_finished_record_gets_one_short_line(record, tmp_path, content, cause):
    path = tmp_path / "shoe.json"
    path.write_bytes(content(record))
    with pytest.raises(CommandError) as refused:
        verified(path)
    [line] = str(refused.value).removeprefix(str(path)).splitlines()
    assert cause in line
    assert len(line) < 200


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(CommandError, match="cannot be read: "):
        verified(tmp_path / name)
