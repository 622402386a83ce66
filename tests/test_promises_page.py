import re

from tests.rig.server import ROOT

TESTS = ROOT / "tests"
PAGE = (ROOT / "docs/promises.md").read_text(encoding="utf-8")
NAMED = set(re.findall(r"`([^`]+\.py(?:::[^`]*)?)`", PAGE))


def found_in(folder):
    """Each file of tests, and each test, as the page would name it."""
    names = set()
    for path in folder.rglob("test_*.py"):
        file = path.relative_to(TESTS).as_posix()
        for test in re.findall(r"^def (test_\w+)", path.read_text(encoding="utf-8"), re.MULTILINE):
            names |= {file, f"{file}::{test}"}
    return names


def test_every_test_that_the_page_names_exists():
    assert NAMED - found_in(TESTS) == set()


def test_every_fault_that_is_tested_is_on_the_page():
    faults = {name for name in found_in(TESTS / "faults") if "::" in name}
    assert faults
    assert faults - NAMED == set()
