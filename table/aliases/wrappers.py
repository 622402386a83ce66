"""What 0.1.0 offered that has no successor. Each is thin, and written on today's code."""

from collections.abc import Iterable
from random import Random
from typing import Any, Final, Self, TypeAlias
from uuid import UUID

import msgspec
from django.db.models import Model
from django.utils import timezone
from msgspec import Struct

from table.models import Commit, Guest, Stack
from table.models.guests import Holding
from table.models.hands import Played
from table.play.hand import lifecycle
from table.play.seats import holder, presence
from table.play.state import SYSTEM_CHANCE, Clock, RoundState, StackState, TableState
from table.play.store import flushing, loading, locks, rows
from table.rules.bets import BETS, Game

Message: TypeAlias = dict[str, Any]

DIFFERS_BY_GAME: Final = sorted({bet.key for bet in BETS.values() if bet.game != Game.STANDARD})


def call(name: str, **details: object) -> Message:
    return {"call": name, **details}


def betting_calls(table: TableState, *, passed: bool) -> Any:
    return msgspec.to_builtins(holder.betting_calls(table, passed=passed))


def has_another_socket(table: TableState, guest_id: int | None, socket: UUID) -> bool:
    return bool(presence.sockets_of(table, [guest_id or 0]).get(guest_id, set()) - {socket})


def update_row(row: Model, names: tuple[str, ...]) -> None:
    rows.update(type(row), frozenset(names), [row])


def withdraw_hand(self: RoundState) -> None:
    lifecycle.withdraw_hand(self)


def _is_attending(stack: Holding) -> bool:
    return stack.awaited and not stack.away


attending: Final = property(_is_attending)


def item(self: Struct, key: str) -> Any:
    """For what was a dictionary."""
    return msgspec.to_builtins(self)[key]


def get(self: Struct, key: str, default: object = None) -> Any:
    return msgspec.to_builtins(self).get(key, default)


def number(self: StackState) -> int:
    """With it, a query takes a stack in play where it takes a row."""
    return self.pk


def _of_its_row(name: str) -> property:
    return property(lambda self: getattr(Stack.objects.get(pk=self.pk), name))


id: Final = property(number)  # noqa: A001
table: Final = _of_its_row("table")
table_id: Final = _of_its_row("table_id")
entries: Final = _of_its_row("entries")
wagers: Final = _of_its_row("wagers")


class _AnyTable(type):
    def __instancecheck__(cls, thing: object) -> bool:
        return isinstance(thing, TableState) if cls is LockedTable else cls in type(thing).__mro__


class _InsertedAtOnce(list[Model]):
    def append(self, record: Model) -> None:
        rows.insert(record)

    def __iadd__(self, records: Iterable[Model]) -> Self:  # type: ignore[override,misc]
        for record in records:
            self.append(record)
        return self


class LockedTable(TableState, metaclass=_AnyTable):
    """No store watches it, so its records do not wait to be written. Its methods follow."""

    records: Any = property(lambda self: _InsertedAtOnce(), lambda self, records: None)

    def __init__(
        self,
        table_id: int,
        clock: Clock = timezone.now,
        chance: Random = SYSTEM_CHANCE,
        *,
        wait: bool = True,
    ) -> None:
        vars(self).update(vars(loading.load(table_id, clock, chance, wait=wait)))


def _as_dictionaries(self: TableState) -> list[Any]:
    self.news[:] = msgspec.to_builtins(self.news)
    return self.news


messages: Final = property(_as_dictionaries)


def lock_again(self: TableState) -> bool:
    if not (found := locks.lock_those_free([self.row.pk])):
        raise locks.TableBusy
    self.now = self.clock()
    flushing.forget_news(self)
    return found[self.row.pk] == (self.round.revision, self.round.fault)


def settled_hands(self: TableState) -> list[Played]:
    return list(self.hands)


def guest(self: TableState, guest_id: int) -> Guest:
    return loading.guest(self, guest_id)


def emit(self: TableState, event: str, /, **fields: object) -> None:
    self.round.version += 1
    untyped: Any = {"type": event, "version": self.round.version, **fields}
    self.news.append(untyped)


def watch(self: TableState, *stored: Any) -> None:
    known = self.stored.originals
    self.stored = self.stored.with_(*(row for row in stored if not any(row is k for k in known)))
    self.stacks |= {row.pk: row for row in stored if isinstance(row, Stack | StackState)}  # type: ignore[misc]


def write(self: TableState, row: Model) -> None:
    """And whatever else has changed."""
    flushing.write([flushing.take(self)])


def release(self: TableState, stack: Stack) -> None:
    write(self, stack)


def stack_for(self: TableState, stack: Stack) -> StackState:
    return loading.stack(self, stack.guest)[0]


def save(self: TableState) -> Commit | None:
    commit = flushing.conclude(self)
    flushing.write([flushing.take(self)])
    self.written_early = False
    return commit
