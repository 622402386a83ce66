"""Counts the work of Unicode normalisation, so that no test need time it."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from unittest import mock

# An accent above and then one below, which is the wrong order: a run of these must be sorted.
MIXED_MARKS = "\u0301\u0316"


@dataclass
class Effort:
    steps: int = 0
    """One for each code point, and one for each mark that it might have to be moved past."""


@contextmanager
def counting() -> Iterator[Effort]:
    effort = Effort()
    normalize = unicodedata.normalize

    def counted(form, text):
        apart = "NFKD" if "K" in form else "NFD"
        run = 0
        for point in "".join(normalize(apart, each) for each in text):
            run = run + 1 if unicodedata.combining(point) else 0
            effort.steps += max(run, 1)
        return normalize(form, text)

    with mock.patch.object(unicodedata, "normalize", counted):
        yield effort
