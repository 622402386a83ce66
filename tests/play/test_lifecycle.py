"""The design's rules that no import can show."""

import ast
from pathlib import Path

import table
from table.models import Step
from table.play.hand import lifecycle

SOURCE = Path(table.__file__).parent


def files_with(is_wanted):
    return {
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.py")
        if any(map(is_wanted, ast.walk(ast.parse(path.read_bytes()))))
    }


def test_only_the_lifecycle_sets_the_phase():
    def sets_phase(node):
        match node:
            case ast.Attribute(attr="phase", ctx=ast.Store()):
                return True
            case ast.Call(func=ast.Attribute(attr="update"), keywords=keywords):
                return any(keyword.arg == "phase" for keyword in keywords)
        return False

    assert files_with(sets_phase) == {"play/hand/lifecycle.py"}


def test_every_step_has_someone_to_take_it():
    assert lifecycle.STEPS.keys() == set(Step)
