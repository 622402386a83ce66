"""What some tests need installed. Without it they skip, except in CI, where they fail."""

import os
import shutil

import pytest

# A skip is then reported at its test.
__tracebackhide__ = True

OPTIONAL = (
    "axe-core",
    "Chromium",
    "fonts",
    "gettext",
    "libfaketime",
    "nginx",
    "Node",
    "PgBouncer",
    "PostgreSQL",
    "Prettier",
    "prlimit",
    "Redis",
    "WebKit",
    "Xvfb",
)
# As `--without` chose, in lower case.
left_out = set()
# As `--quick` chose. Such a run starts no browser, service or `casino`, and so uses only these.
quick = False
QUICK = ("gettext", "Node", "Prettier")


def is_left_out(what):
    assert what in OPTIONAL, f"Add {what} to OPTIONAL, and its package to .ci/run."
    return not left_out.isdisjoint({what.lower(), "all"})


def time_to_start(what):
    if quick:
        pytest.skip(f"A quick run does not start {what}")


def allowed(what):
    if what not in QUICK:
        time_to_start(what)
    if is_left_out(what):
        pytest.skip(f"This run is --without {what}")


def lacking(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed, and CI skips nothing")
    pytest.skip(f"{what} is not installed")


def program(what, *names):
    """The path of the first of `names` that is installed."""
    allowed(what)
    return next(filter(None, map(shutil.which, names)), None) or lacking(f"{what} ({names[0]})")


def file(what, folder, pattern):
    allowed(what)
    return min(folder.glob(pattern), default=None) or lacking(f"{what} ({folder / pattern})")
