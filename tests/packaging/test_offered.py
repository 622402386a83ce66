"""A program that was written against a release can still make each of its calls."""

import inspect
import pkgutil
from pathlib import Path

import pytest

from table.aliases.names import MODULES, NAMES
from table.play import chat
from table.play.refusals import BadMessage
from tests.packaging.offered import arguments

LISTS = sorted((Path(__file__).parents[1] / "data").glob("offered-*.txt"))


def fault(path, *words):
    try:
        thing = pkgutil.resolve_name(path)
    except (AttributeError, ImportError):
        return "it is gone"
    if not words and not arguments(thing):
        return None
    names = [word.removesuffix("=") for word in words]
    by_place = names[: [*names, "*"].index("*")]
    if [word.removesuffix("=") for word in arguments(thing)][: len(by_place)] != by_place:
        return "its arguments have moved"
    required = [word for word in words if not word.endswith("=")]
    try:
        for call in (names, required):
            unnamed = [name for name in call if name.startswith("/")]
            named = {name: None for name in call if name.isidentifier()}
            inspect.signature(thing).bind(*unnamed, **named)
    except TypeError as error:
        return str(error)
    return None


@pytest.mark.parametrize("listed", LISTS, ids=lambda path: path.stem)
def test_all_that_a_release_offered_takes_the_same_calls(listed):
    lines = map(str.split, listed.read_text(encoding="utf-8").splitlines())
    assert {line[0]: cause for line in lines if (cause := fault(*line))} == {}


@pytest.mark.parametrize(
    "line",
    ["nothing", "post guest_id table", "post table", "post table guest_id * colour="],
)
def test_a_call_that_cannot_be_made_is_noticed(line):
    assert fault(*f"table.play.chat:{line}".split())


@pytest.mark.parametrize("text", ["", "\u200b", "a" * 201])
def test_a_line_of_chat_can_be_checked_without_a_table(text):
    chat.check_line("a" * 200)
    with pytest.raises(BadMessage):
        chat.check_line(text)


def test_every_alias_leads_somewhere():
    for old in (*MODULES, *NAMES):
        assert pkgutil.resolve_name(old) is not None
