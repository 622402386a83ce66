import shutil
import subprocess

import pytest

from scripts.protocol import files, jsdoc, schema
from tests.rig import needs
from tests.rig.server import ROOT

# One each of an event, a call, a part, a command, and a command's optional field.
RENAMED = {
    ("ForfeitEvent", "amount"): "state/table.js",
    ("WinsCall", "over"): "words/calls.js",
    ("Supply", "burn"): "fairness/witness.js",
    ("BetCommand", "bets"): "state/slip.js",
    ("ChatCommand", "key"): "state/outbox.js",
}


def test_the_generated_files_are_up_to_date():
    stale = [
        name for name, text in files.generated().items() if (ROOT / name).read_text("utf-8") != text
    ]
    assert not stale, "Run `make protocol`."


@pytest.mark.long
def test_renaming_a_field_fails_the_check_of_the_browser_code_that_uses_it(tmp_path):
    node = needs.program("Node", "node")
    tsc = needs.file("Node", ROOT, "node_modules/typescript/bin/tsc")
    document = schema.document()
    for name, field in RENAMED:
        fields = document["$defs"][name]["properties"]
        fields["renamed"] = fields.pop(field)
    shutil.copytree(ROOT / "static/js", tmp_path / "static/js")
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (tmp_path / "static/js/types.js").write_text(jsdoc.module(document), "utf-8")
    said = subprocess.run([node, tsc], cwd=tmp_path, capture_output=True, text=True).stdout
    assert [file for file in RENAMED.values() if f"static/js/{file}(" not in said] == []
