"""Log lines that can be shown to anyone: no cookie, link to a seat, seed, card or password."""

import logging
import os
import re
import sqlite3
import traceback
from collections.abc import Iterator
from copy import copy
from typing import Final
from urllib.parse import unquote

from django import db

HIDDEN: Final = "[hidden]"
# These speak of the machine or the code. Any other error's words may quote what it was handling.
PLAIN_SPOKEN: Final = (
    AttributeError,
    ImportError,
    NameError,
    OSError,
    TypeError,
    db.IntegrityError,
    db.InterfaceError,
    db.InternalError,
    db.OperationalError,
    sqlite3.OperationalError,
)
# By name, since these libraries are loaded only by a house that uses them.
PLAIN_SPOKEN_ELSEWHERE: Final = {
    "psycopg.OperationalError",
    "psycopg.errors.UndefinedColumn",
    "psycopg.errors.UndefinedTable",
    "redis.exceptions.RedisError",
}
SECRETS: Final = re.compile(
    r"""
      (?<=/move/) [^/\s'"]+                                                # a link to a seat
    | (?: (?<=guest=) | (?<=sessionid=) | (?<=csrftoken=) | (?<=known_browser=) ) [^;\s'"]+
    | (?<=set_aside=) [^;\s'"]+
    | \b [B-Z]{4} (?: - [B-Z]{4} ){4} \b                                   # a phrase
    | (?<=_[0-9a-f]{8}=) [^;\s'"]+                                         # a house's own cookie
    | \b [0-9a-f]{64} \b                                                   # a seed
    | \b [2-9TJQKA][SHDC] (?: [\s,'"]+ [2-9TJQKA][SHDC] )+ \b              # a run of cards
    """,
    re.VERBOSE,
)
REPEAT_SECONDS: Final = 60


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)
        if isinstance(record.args, tuple):
            record.args = tuple(
                _Said(gist(arg)) if isinstance(arg, BaseException) else arg for arg in record.args
            )
        error = record.exc_info[1] if record.exc_info else None
        if error and not record.args:
            # asyncio follows its first line with the error again, and a callback's arguments.
            record.msg = str(record.msg).partition("\n")[0]
        record.exc_info = record.exc_text = None
        lines = [super().format(record), *(_traceback(error, set()) if error else [])]
        return without_secrets("\n".join(lines))


class NoRepeats(logging.Filter):
    """For a library that complains at every attempt, for as long as an outage lasts."""

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if abs(record.created - self._said_at.get(record.msg, 0)) < REPEAT_SECONDS:
            return False
        self._said_at[record.msg] = record.created
        return True


class _Said(str):
    """Reads the same under %r as under %s."""

    __repr__ = str.__str__


def gist(error: BaseException) -> str:
    """Its kind, and its first line if that is safe. PostgreSQL's later lines quote the row."""
    kinds = [f"{kind.__module__}.{kind.__qualname__}" for kind in type(error).__mro__]
    safe = isinstance(error, PLAIN_SPOKEN) or PLAIN_SPOKEN_ELSEWHERE.intersection(kinds)
    words = str(error).partition("\n")[0] if safe else ""
    return kinds[0].removeprefix("builtins.") + (words and f": {words}")


def without_secrets(text: str) -> str:
    for password in _passwords():
        # Only as a word of its own: a password such as "casino" is also part of every path.
        text = re.sub(rf"(?<![\w/.-]){re.escape(password)}(?![\w/-])", HIDDEN, text)
    return SECRETS.sub(HIDDEN, text)


def _passwords() -> set[str]:
    urls = " ".join(os.environ.get(name, "") for name in ("DATABASE_URL", "REDIS_URL"))
    written = re.findall(r"://[^:/\s]*:(\S+)@", urls) + re.findall(r"password=([^&\s]+)", urls)
    return {*written, *map(unquote, written)}


def _traceback(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier in (cause, *members):
        if earlier is not None and id(earlier) not in seen:
            yield from _traceback(earlier, seen)
            yield "That led to:"
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield gist(error)
