"""Programs that some tests need. Without one they skip, except in CI, where they fail."""

import os
import shutil

import pytest


def lacking(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed, and CI skips nothing")
    pytest.skip(f"{what} is not installed")


def program(what, *names):
    """The path of the first of `names` that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or lacking(what)
