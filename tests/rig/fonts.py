"""Browsers are shown the same few fonts on every machine, so that text has the same size."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.rig import footing, needs

# Each with its package in Debian.
PINNED = {
    "DejaVu Sans": "fonts-dejavu-core",
    "Liberation Mono": "fonts-liberation",
    "Liberation Sans": "fonts-liberation",
    "Liberation Serif": "fonts-liberation",
    "Noto Sans CJK SC": "fonts-noto-cjk",
    "Noto Sans CJK TC": "fonts-noto-cjk",
}
# All that a bare Linux has, and wider than any that the pages ask for.
BARE = ("DejaVu Sans", "DejaVu Sans Mono", "DejaVu Serif")
ONLY = """<fontconfig>
    <include>fonts.conf</include>
    <selectfont><rejectfont><pattern/></rejectfont><acceptfont>{}</acceptfont></selectfont>
</fontconfig>"""
FAMILY = '<pattern><patelt name="family"><string>{}</string></patelt></pattern>'


def needed():
    """For a test that measures text."""
    needs.allowed("fonts")
    if packages := _missing():
        needs.lacking(f"A font that text is measured in (on Linux: {', '.join(packages)})")


def environment(*, bare=False):
    """For a browser. Without the pinned fonts it gets the machine's own."""
    if bare or needs.is_left_out("fonts"):
        return _with_only(BARE)
    return dict(os.environ) if _missing() else _with_only(tuple(PINNED))


@cache
def _missing():
    """Elsewhere than on Linux, browsers do not ask fontconfig."""
    families = ""
    if sys.platform == "linux" and shutil.which("fc-list"):
        families = subprocess.check_output(["fc-list", r"--format=%{family[0]}\n"], text=True)
    return sorted({PINNED[family] for family in PINNED.keys() - families.splitlines()})


@cache
def _with_only(families):
    folder = footing.running.enter_context(tempfile.TemporaryDirectory(prefix="casino-tests-"))
    file = Path(folder, "only.conf")
    file.write_text(ONLY.format("".join(map(FAMILY.format, families))))
    return {**os.environ, "FONTCONFIG_FILE": str(file)}
