import ast
import importlib.util
import sys
from unittest.mock import Mock

import pytest

from tests.rig.server import ROOT

SCRIPT = ROOT / "scripts" / "tasks.py"


@pytest.fixture
def tasks(tmp_path):
    """The script, in a checkout of its own."""
    (copy := tmp_path / "scripts" / "tasks.py").parent.mkdir()
    copy.write_bytes(SCRIPT.read_bytes())
    (tmp_path / "pyproject.toml").write_text("first")
    spec = importlib.util.spec_from_file_location("tasks", copy)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_an_old_python_can_read_the_script_and_is_told_the_mend(tasks, monkeypatch):
    ast.parse(SCRIPT.read_text(), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 10, 13))
    with pytest.raises(SystemExit, match=r"3\.11 or later is needed: install"):
        tasks.main("run")


def test_a_python_without_venv_is_told_the_package(tasks, monkeypatch):
    monkeypatch.setattr(tasks, "find_spec", lambda name: name != "ensurepip")
    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        tasks.main("run")


def test_set_up_is_repeated_only_after_a_change_or_a_failure(tasks, monkeypatch):
    installs, status = [], 0

    def pip(command, cwd):
        installs.append(command[-1])
        return status

    monkeypatch.setattr(tasks, "make_venv", lambda: tasks.VENV.mkdir(exist_ok=True))
    monkeypatch.setattr(tasks.subprocess, "call", pip)
    for extras in ([], [], ["test"], [], ["test"]):
        tasks.install(*extras)
    assert installs == [".", ".[test]"]

    (tasks.ROOT / "pyproject.toml").write_text("second")
    status = 1
    with pytest.raises(SystemExit, match="could not install"):
        tasks.install()
    status = 0
    tasks.install()
    tasks.install()
    assert installs[2:] == [".", ".", "."]


@pytest.mark.parametrize(
    ("statuses", "tried"),
    [([0], ["--only-binary=:all:"]), ([1, 0], ["--only-binary=:all:", "--prefer-binary"])],
)
def test_nothing_is_compiled_unless_wheels_alone_will_not_do(tasks, monkeypatch, statuses, tried):
    pip = Mock(side_effect=statuses)
    monkeypatch.setattr(tasks, "make_venv", tasks.VENV.mkdir)
    monkeypatch.setattr(tasks.subprocess, "call", pip)
    tasks.install()
    assert [
        word for call in pip.call_args_list for word in call.args[0] if "-binary" in word
    ] == tried


@pytest.mark.parametrize(
    ("seen", "quota", "passes", "each"),
    [
        (1, None, 1, 2),
        (2, None, 2, 2),
        (4, "max 100000", 4, 2),
        (64, None, 4, 4),
        (64, "150000 100000", 2, 2),
    ],
)
def test_the_run_is_sized_to_the_cores_that_it_may_use(
    tasks, monkeypatch, seen, quota, passes, each
):
    for name in ("install", "install_from_npm", "side_by_side"):
        monkeypatch.setattr(tasks, name, Mock())
    system = Mock(sched_getaffinity=lambda pid: range(seen), cpu_count=lambda: seen)
    monkeypatch.setattr(tasks, "os", system)
    tasks.CPU_QUOTA = tasks.ROOT / "cpu.max"
    if quota:
        tasks.CPU_QUOTA.write_text(f"{quota}\n")
    tasks.main("test")
    commands, at_once = tasks.side_by_side.call_args.args
    assert at_once == passes
    assert [f"-n{each}" in command for command in commands.values()] == [True] * 4


def test_the_quick_run_needs_nothing_from_npm_and_passes_its_arguments_on(tasks, monkeypatch):
    for name in ("install", "install_from_npm", "hand_over", "os"):
        monkeypatch.setattr(tasks, name, Mock())
    monkeypatch.setattr(tasks, "cores", lambda: 2)
    tasks.main("quick", "tests/play")
    assert {"--quick", "-n2", "tests/play"} <= set(tasks.hand_over.call_args.args)
    tasks.install_from_npm.assert_not_called()


def test_passes_run_together_and_each_that_fails_is_shown_and_named(tasks, tmp_path, capfd):
    def meeting(name, status):
        script = f"""if True:
            import os, sys, time
            os.mkdir({str(tmp_path / "met" / name)!r})
            while len(os.listdir({str(tmp_path / "met")!r})) < 3:
                assert time.process_time() < 20
            print({name.upper()!r})
            sys.exit({status})"""
        return [sys.executable, "-c", script]

    (tmp_path / "met").mkdir()
    with pytest.raises(SystemExit, match=r"^Failed: a, c\.$"):
        tasks.side_by_side({"a": meeting("a", 1), "b": meeting("b", 0), "c": meeting("c", 5)}, 3)
    assert capfd.readouterr().out.endswith("== b\nB\n== c\nC\n")


def test_a_pass_waits_until_there_is_room_for_it(tasks, tmp_path):
    room = repr(str(tmp_path / "room"))
    script = f"import os, time; os.mkdir({room}); time.sleep(0.2); os.rmdir({room})"
    tasks.side_by_side({name: [sys.executable, "-c", script] for name in "abc"}, 1)
