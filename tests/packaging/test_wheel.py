import os
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from table.release import BUILD
from tests.hosting.browsing import Visitor, password_of
from tests.hosting.hand import CARDS, win_on_banker
from tests.rig import needs
from tests.rig.server import ROOT, Server


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """`casino serve` from a wheel that was built from the source archive, with no download."""
    needs.time_to_start("casino")
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True)
    (wheel,) = folder.glob("*.whl")

    venv.create(home := folder / "venv", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    pip = [sys.executable, "-m", "pip", "--python", home, "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--no-compile", wheel], check=True)
    # This lends our libraries but not the checkout: .pth files in a lent folder are not read.
    Path(paths["purelib"], "libraries.pth").write_text("\n".join(site.getsitepackages()))

    command = (str(Path(paths["scripts"], "casino")),)
    with Server(folder / "data", command=command, PYTHONPATH="") as server:
        where = "import casino, table; print(casino.__file__); print(table.__file__)"
        files = server.run("shell", "-v0", "-c", where).stdout.splitlines()
        assert [Path(file).is_relative_to(home) for file in files] == [True, True]
        yield server


def test_an_installed_wheel_deals_a_hand(installed, join):
    win_on_banker(join(installed.open_table(cards=CARDS), "Mei", seat=3, at=installed))
    assert installed.run("audit").returncode == 0


def test_an_installed_wheel_serves_every_page_and_asset(installed):
    visitor = Visitor(installed.port)
    assert visitor.get("/").status == visitor.get("/tables/main/").status == 200
    assert visitor.log_in(password_of(installed))
    files = [path for path in (ROOT / "static").rglob("[!.]*") if path.is_file()]
    assert files
    for file in files:
        assert visitor.get(f"/{file.relative_to(ROOT).as_posix()}").body == file.read_bytes()
    # The checkout's build, so that either can answer for the other's pages.
    assert b".unloaded{" in visitor.get(f"/static/{BUILD}/css/for/table.css").body


@pytest.mark.parametrize(("language", "banker"), [("zh-hans", "庄"), ("zh-hant", "莊")])
def test_an_installed_wheel_speaks_chinese(installed, language, banker):
    catalog = Visitor(installed.port).get("/catalog.js", Accept_Language=language)
    assert banker.encode("unicode_escape") in catalog.body


def test_an_installed_wheel_names_its_own_command_for_a_new_password(installed):
    assert f"{installed.command[0]} changepassword admin" in installed.output
