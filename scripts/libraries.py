"""Holds pyproject.toml to its word, at both ends of each range. Not for Windows.

python -m scripts.libraries wheels [3.11 ...]     no platform needs a compiler
python -m scripts.libraries oldest FOLDER         a venv with the oldest that anyone is given
python -m scripts.libraries newest FOLDER PYTHON  a venv of that Python with the newest
"""

import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Final, NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

ROOT: Final = Path(__file__).resolve().parents[1]
PYTHONS: Final = ("3.11", "3.12", "3.13", "3.14", "3.15")
PIP: Final = ("-m", "pip", "--disable-pip-version-check", "-qq")
WHEELS_ONLY: Final = "--only-binary=:all:"


class Platform(NamedTuple):
    sys_platform: str
    tags: list[str]


def _linux(processor: str) -> Platform:
    """With glibc 2.28, as in Debian 10."""
    kinds = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 29))]
    return Platform("linux", [f"{kind}_{processor}" for kind in kinds])


FEWEST_WHEELS: Final = "macOS 13 on Intel"
PLATFORMS: Final = {
    "Linux": _linux("x86_64"),
    "Linux on Arm": _linux("aarch64"),
    FEWEST_WHEELS: Platform("darwin", ["macosx_13_0_x86_64"]),
    "macOS 13 on Apple silicon": Platform("darwin", ["macosx_13_0_arm64"]),
    "Windows": Platform("win32", ["win_amd64"]),
}


def requirements(sys_platform: str) -> list[Requirement]:
    """All that serving can need there. pip would judge their markers by this machine."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    found = []
    for line in (*project["dependencies"], *extras["postgres"], *extras["uvicorn"]):
        one = Requirement(line)
        if not one.marker or one.marker.evaluate({"sys_platform": sys_platform}):
            one.marker = None
            found.append(one)
    return found


def floors() -> dict[str, Version]:
    return {
        canonicalize_name(one.name): Version(bound.version)
        for one in requirements(sys.platform)
        for bound in one.specifier
        if bound.operator == ">="
    }


def oldest_wheels(pythons: Iterable[str], platforms: Collection[str]) -> dict[str, Version]:
    """The oldest release of each library that pip picks on any of these."""
    with tempfile.TemporaryDirectory() as folder:
        for python in pythons:
            for name in platforms:
                platform = PLATFORMS[name]
                download = [sys.executable, *PIP, "download", WHEELS_ONLY, "--dest", folder]
                download += [f"--python-version={python}"]
                download += [f"--platform={tag}" for tag in platform.tags]
                if subprocess.call([*download, *map(str, requirements(platform.sys_platform))]):
                    sys.exit(f"Python {python}, {name}: a library has no wheel. See above.")
                print(f"Python {python}, {name}: every library has a wheel.", flush=True)
        picked = (parse_wheel_filename(wheel.name)[:2] for wheel in Path(folder).iterdir())
        return dict(sorted(picked, reverse=True))


def install(folder: str, python: str, pins: dict[str, Version]) -> None:
    """With the tests' own libraries. The project is taken from the checkout."""
    folder = str(Path(folder).resolve())
    subprocess.run([python, "-m", "venv", "--clear", folder], check=True)
    constraints = Path(folder, "constraints.txt")
    constraints.write_text("".join(f"{name}=={version}\n" for name, version in pins.items()))
    pip = [str(Path(folder, "bin", "python")), *PIP, "install", WHEELS_ONLY, "--no-compile"]
    if subprocess.call([*pip, "-c", constraints, "--editable", ".[test]"], cwd=ROOT):
        sys.exit(f"pip could not fill {folder}: see above.")


def main(*arguments: str) -> None:
    match arguments:
        case ["wheels", *pythons]:
            oldest_wheels(pythons or PYTHONS, PLATFORMS)
        case ["oldest", folder]:
            picked = oldest_wheels([PYTHONS[0], PYTHONS[-1]], [FEWEST_WHEELS])
            del picked["psycopg-binary"]  # It goes with psycopg's own release.
            install(folder, sys.executable, picked | floors())
        case ["newest", folder, python]:
            install(folder, python, {})
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
