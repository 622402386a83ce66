import ast
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.rig import follower
from tests.rig.server import ROOT
from tests.simulation import episode
from tests.simulation.evening import closes_when_empty, is_a_night
from tests.simulation.record import Record

# Rare things that only some kinds of evening can have.
ONLY_IF = {
    "tables that closed when left empty": closes_when_empty,
    "stale tables: changed earlier in the same tick": is_a_night,
}
AT_LEAST = {
    "hands": 15,
    "wagers": 30,
    "snapshots": 100,
    "batches after another's commit": 50,
    "ticks that wrote many tables": 30,
    "tables that failed while others stood": 5,
    "stale tables: changed by a host": 20,
    "stale tables: changed by the other process": 20,
    "commands waiting in two processes at one table": 20,
    "commands sent again": 30,
    "harmless refusals": 10,
    "refused: bets_closed": 20,
    **dict.fromkeys(
        [
            *("voids", "shoes ended", "nights", "drops", "roll calls", "harmless repeats"),
            *("clock jumps forward", "clock jumps back", "freezes"),
            *("guests seated by a night's queue", "guests seated by Play now"),
            *ONLY_IF,
            *("crashes before a commit", "database failures before a commit"),
            *("crashes after a commit", "database failures after a commit"),
            *("crashes before a commit of many tables", "crashes after a commit of many tables"),
            *("reports overtaken within their tick", "commits heard by a note"),
            *(f"ok: {kind}" for kind in ("sit", "leave", "lift", "turn", "cut", "contribute")),
            *(f"ok: {kind}" for kind in ("queue", "chat", "fresh_stack", "company")),
            *(f"host: {kind}" for kind in ("pause", "resume", "new_shoe", "ban", "change_table")),
            *(f"host: {kind}" for kind in ("close", "reopen", "crashed", "sent twice")),
            *(f"ledger: {kind}" for kind in ("gift", "taken", "reversal", "commission_box")),
            *(f"ledger: {kind}" for kind in ("carried_in", "tournament_stack", "forfeit")),
            *("reports over midnight", "reports with house guests' bets"),
            "reversals paid at another table",
            *("finals played to the end", "secret hands", "ties broken by an earlier hand"),
            *(f"host: {kind}" for kind in ("replace_finalist", "skip_final", "stop_tournament")),
            *("host: start_final, undone", "ok: guess"),
        ],
        1,
    ),
}


def simulate(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "tests.simulation", *arguments],
        cwd=ROOT,
        env={**os.environ, "PYTHONHASHSEED": "1"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def totals(said):
    return {name: int(n.replace(",", "")) for n, name in re.findall(r"(?m)^ +([\d,]+)  (.+)", said)}


@pytest.mark.long
def test_every_promise_holds_through_evenings_in_which_everything_happens():
    # Any change to the game changes what a seed leads to, so more are played if need be.
    happened, lacking = Counter(), AT_LEAST
    for seed in range(60):
        if all(name in ONLY_IF and not ONLY_IF[name](seed) for name in lacking):
            continue
        happened.update(episode.play(seed, 250)[0])
        if not (lacking := Counter(AT_LEAST) - happened):
            break
    assert not lacking


@pytest.mark.long
def test_a_seed_is_the_same_evening_from_the_command_line():
    counts, checksum = episode.play(7, 100)
    said = simulate("--seed", "7", "--steps", "100")
    assert totals(said) == counts
    assert f"checksum is {checksum:08x}" in said


@pytest.mark.long
def test_a_run_that_was_cut_off_goes_on_from_its_record_and_totals_it(tmp_path):
    record = tmp_path / "record"
    earlier = {"seed": 6, "counts": {"steps": 2000, "audits": 1}, "checksum": 0, "cpu": 1}
    record.write_text(f'{json.dumps(earlier)}\n{{"seed": 7, "cou')
    said = simulate("--seed", "6", "--steps", "2020", "--record", record)
    assert "Seeds done already: 6." in said
    assert (totals(said)["steps"], totals(said)["audits"]) == (2020, 2)
    assert Record(record).seeds() == "6 to 7"


def test_the_model_takes_nothing_from_the_product():
    files = [*(Path(__file__).parent / "model").glob("*.py"), Path(follower.__file__)]
    imports = {
        f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
        for file in files
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    libraries = (*sys.stdlib_module_names, "msgspec")
    own = {name for name in imports if name.split(".")[0] not in libraries}
    assert {name for name in own if ".simulation.model." not in name} == {"tests.rig.follower"}
