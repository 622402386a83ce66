import re
import shutil
import subprocess
import sys

import pytest

from tests.rig import needs
from tests.rig.server import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It kills by Linux's timers")


def three_kills(*arguments):
    needs.time_to_start("casino")
    return subprocess.run(
        [sys.executable, "-m", "tests.soak", "--kills=3", "--tables=9", "--seed=1", *arguments],
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=False,
    )


def test_every_promise_holds_through_three_kills():
    done = three_kills()
    assert done.returncode == 0, done.stdout + done.stderr
    counts = {name: int(n) for n, name in re.findall(r"(?m)^ +(\d+)  (.+)", done.stdout)}
    assert sum(n for name, n in counts.items() if name.startswith("kills")) == 3
    assert min(counts["bets acknowledged"], counts["cards shown"]) > 10
    assert "The books agree" in done.stdout


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("answer_before_the_commit", "A version went back"),
        ("return_the_bets_after_a_restart", "An acknowledged bet was lost"),
    ],
)
def test_a_planted_fault_is_caught(fault, complaint):
    done = three_kills(f"--plant={fault}")
    assert done.returncode == 1, done.stdout
    shutil.rmtree(re.search(r"what guests heard are in (.+)\.$", done.stderr)[1])
    assert f"AssertionError: {complaint}" in done.stderr
