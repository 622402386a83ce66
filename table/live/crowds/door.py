"""Who goes ahead of a crowd: a host who is signed in, and a guest who holds a seat."""

import asyncio
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import Final

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils import timezone

from table import cookies
from table.live.dealers.database import Reader
from table.live.patience import Patience
from table.play.house import guests

HOST_KNOWN_SECONDS: Final = 300
LOOK_UP_SECONDS: Final = 3
SECRETS_TRIED: Final = 4
KEYS_A_QUERY: Final = 500


class Door:
    def __init__(self, reader: Reader) -> None:
        self._sessions, self._seats = _Roll(reader, _signed_in), _Roll(reader, guests.seated_among)
        self._hosts: dict[str, float] = {}

    async def is_host(self, request: HttpRequest) -> bool:
        """Only admin's log-in makes a session. What its holder may do is for Django to say."""
        name, now = settings.SESSION_COOKIE_NAME, time.monotonic()
        key = request.COOKIES.get(cookies.own_name(name)) or request.COOKIES.get(name, "")
        if self._hosts.get(key, now) > now:
            return True
        if not (key.isascii() and key.isalnum() and await self._sessions.has_any([key])):
            return False
        self._hosts = {known: until for known, until in self._hosts.items() if until > now}
        self._hosts[key] = now + HOST_KNOWN_SECONDS
        return True

    async def holds_seat(self, request: HttpRequest) -> bool:
        return await self._seats.has_any(cookies.guest_secrets(request)[:SECRETS_TRIED])


class _Roll:
    """Looks keys up for all who are asking at once, so that a crowd costs the Reader one job."""

    def __init__(self, reader: Reader, find: Callable[[list[str]], Collection[str]]) -> None:
        self._reader, self._find = reader, find
        self._asked: set[str] = set()
        self._next: asyncio.Task[set[str]] | None = None
        self._one_at_a_time = asyncio.Lock()

    async def has_any(self, keys: list[str]) -> bool:
        """False too if the database cannot say."""
        if not keys:
            return False
        self._asked.update(keys)
        self._next = self._next or asyncio.create_task(self._call())
        return not (await asyncio.shield(self._next)).isdisjoint(keys)

    async def _call(self) -> set[str]:
        async with self._one_at_a_time:
            asked, self._asked, self._next = list(self._asked), set(), None
            try:
                async with Patience(LOOK_UP_SECONDS):
                    return await self._reader.read(partial(self._found_among, asked))
            except (DatabaseError, TimeoutError):
                return set()

    def _found_among(self, keys: list[str]) -> set[str]:
        starts = range(0, len(keys), KEYS_A_QUERY)
        return {key for start in starts for key in self._find(keys[start : start + KEYS_A_QUERY])}


def _signed_in(keys: list[str]) -> list[str]:
    live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    return list(live.values_list("pk", flat=True))
