"""Ways to damage a good input, and how long to keep trying.

`FUZZ_TIMES=100 python -m pytest tests/fuzz` tries a hundred times as many, from a new seed.
"""

import json
import os
import signal
from contextlib import contextmanager

import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from tests.fairness.test_alterations import paths
from tests.rig.effort import MIXED_MARKS, counting

TIMES = int(os.environ.get("FUZZ_TIMES", "1"))
# Of this process's own CPU time, so that a busy machine is not taken for a hang.
HUNG_AFTER_SECONDS = 10
# Four fields of 4,096 marks, in runs of 30. One run of 2,000 alone would take 2,000,000.
MOST_STEPS = 300_000

NUMBERS = [
    *(
        sign * (2**bits + off)
        for sign in (1, -1)
        for bits in (15, 31, 53, 63, 64)
        for off in (-1, 0)
    ),
    *(-1, 0, 1, 2, 3, 4, 6, 100, 416, 10**20, 10**400),
]
TEXTS = [
    *("", " ", "\0", "a\0b", "\ud800", "a\udfffb", "\ufffe", "\U0010ffff", "\x1b[2J", "a\nb"),
    *("%s", "%(cause)s", "{0}", "'\"\\", "\u202ea", "٣", "ſ", "__class__"),
    *("\u200d" * 2000, "🇲🇴" * 500, "\ufdfa" * 200, "a-" * 4000),
]
# Also with something between them that tidying takes out, and as a mark that is two in one.
MARKS = [
    *("a" + MIXED_MARKS * pairs for pairs in (1000, 2000, 8000, 50_000)),
    *("a" + unit * 1000 for unit in ("\u0301\0\u0316\u200b", "\u0f73", "\u0301\uff9e")),
]
# As JSON text, since Python cannot make all of them.
LITERALS = [
    *("null", "true", "[]", "{}", "[null]", "1.0", "-0", "0.5", "1e2", "1e999", "NaN", "-Infinity"),
    *("9" * 5000, "0." + "1" * 5000, "1e" + "9" * 30),
    *("[" * depth + "]" * depth for depth in (7, 9, 500, 990, 5000)),
    *('{"a":' * depth + "1" + "}" * depth for depth in (7, 9, 990, 2500)),
]

numbers = st.sampled_from(NUMBERS) | st.integers()
texts = (
    st.sampled_from(TEXTS)
    | st.sampled_from(MARKS)
    | st.text(st.characters(exclude_categories=()), max_size=20)
)
literals = st.sampled_from(LITERALS) | (numbers | texts).map(json.dumps)


def examples(count):
    return settings(
        max_examples=count * TIMES, derandomize=TIMES == 1, suppress_health_check=list(HealthCheck)
    )


@contextmanager
def no_hang():
    """Normalising is counted, since it can stop every table for less long than a hang."""
    with _watchdog(), counting() as effort:
        yield
    assert effort.steps <= MOST_STEPS


@contextmanager
def _watchdog():
    def hung(*details):
        raise AssertionError(f"Still at work after {HUNG_AFTER_SECONDS} s of CPU time")

    if os.name == "nt":
        yield
        return
    before = signal.signal(signal.SIGVTALRM, hung)
    signal.setitimer(signal.ITIMER_VIRTUAL, HUNG_AFTER_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def is_one_short_line(text):
    return text.isprintable() and 0 < len(text) < 500


@st.composite
def mutated(draw, document):
    """Its JSON, with up to three parts replaced, removed or added."""
    for _ in range(draw(st.integers(1, 3))):
        if not (parts := list(paths(document))):
            break
        # The field first, or a long list would take nearly every turn.
        field = draw(st.sampled_from(list(document)))
        path, part = draw(st.sampled_from([one for one in parts if one[0][0] == field]))
        kin = [other for _, other in parts if type(other) is type(part)]
        alike = {int: numbers, str: texts}.get(type(part), st.nothing())
        value = draw(
            st.one_of(
                alike.map(json.dumps).map(msgspec.Raw),
                st.sampled_from(kin),
                literals.map(msgspec.Raw),
            )
        )
        how = draw(st.sampled_from((_replace, _replace, _replace, _remove, _add)))
        name = draw(st.sampled_from(("extra", "", "\0", "banker", "type")))
        document = _changed(document, path, how, value, name)
    return msgspec.json.encode(document)


def _changed(holder, path, how, *details):
    holder, (key, *deeper) = holder.copy(), path
    if deeper:
        holder[key] = _changed(holder[key], deeper, how, *details)
    else:
        how(holder, key, *details)
    return holder


def _replace(holder, key, value, name):
    holder[key] = value


def _remove(holder, key, value, name):
    del holder[key]


def _add(holder, key, value, name):
    if isinstance(holder, list):
        holder.insert(key, value)
    else:
        holder[name] = value


@st.composite
def spliced(draw, content):
    """These bytes, with some stretches cut out or written over."""
    patches = st.binary(max_size=4) | texts.map(lambda text: text.encode(errors="surrogatepass"))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        stop = start + draw(st.sampled_from((0, 1, 2, 20, len(content))))
        content = content[:start] + draw(patches) + content[stop:]
    return content
