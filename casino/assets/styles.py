"""A stylesheet and all that it imports as one text, without comments or layout."""

import posixpath
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, Final
from urllib.parse import urljoin

import tinycss2

from casino.assets.addresses import BUILT_URL

# For each kind of token that holds others, where it keeps them.
INSIDE: Final = {
    "{} block": "content",
    "[] block": "content",
    "() block": "content",
    "function": "arguments",
}


class Styles:
    """Those in one folder, by their names in it. Each is read once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: dict[str, tuple[list[str], str]] = {}

    def joined(self, name: str) -> str:
        return "".join(self._in_order(name, set()))

    def _in_order(self, name: str, seen: set[str]) -> Iterator[str]:
        if name not in seen:
            seen.add(name)
            if name not in self._read:
                self._read[name] = _split((self._folder / name).read_text("utf-8"), name)
            imports, own = self._read[name]
            for other in imports:
                yield from self._in_order(other, seen)
            yield own


def _split(source: str, name: str) -> tuple[list[str], str]:
    """The names that it imports, and the rest of it."""
    tokens = _tightened(tinycss2.parse_component_value_list(source, skip_comments=True), name)
    imports = []
    while tokens and tokens[0].type == "at-keyword" and tokens[0].lower_value == "import":
        _, _, target, end, *tokens = tokens
        if target.type != "string" or end != ";":
            raise ValueError(f'In {name}, write each import as @import "PATH"; and no more.')
        imports.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), target.value)))
    return imports, tinycss2.serialize(tokens)


def _tightened(tokens: list[Any], name: str) -> list[Any]:
    """A space stays wherever it could mean something, as in a selector or in calc()."""
    runs = [list(run) for _, run in groupby(tokens, lambda token: token.type == "whitespace")]
    kept = []
    for at, run in enumerate(runs):
        if run[0].type != "whitespace":
            kept += [_within(token, name) for token in run]
        elif 0 < at < len(runs) - 1 and not (_parts(runs[at - 1][-1]) or _parts(runs[at + 1][0])):
            run[0].value = " "
            kept.append(run[0])
    return kept


def _parts(token: Any) -> bool:
    return token.type == "{} block" or token in (",", ";")


def _within(token: Any, name: str) -> Any:
    if token.type == "url":
        return _anchored(token.value, name)
    if inside := INSIDE.get(token.type):
        setattr(token, inside, _tightened(getattr(token, inside), name))
    if token.type == "function" and token.lower_name == "url":
        return _anchored(token.arguments[0].value, name)
    return token


def _anchored(address: str, name: str) -> Any:
    """A relative address must lead to the same file from whichever stylesheet takes this one in."""
    whole = address if address.startswith(("#", "data:")) else urljoin(BUILT_URL + name, address)
    quoted = tinycss2.serializer.serialize_string_value(whole)
    return tinycss2.parse_one_component_value(f'url("{quoted}")')
