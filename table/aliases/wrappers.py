"""What 0.1.0 offered that has no successor. Each is thin, and written on today's code."""

from random import Random
from typing import Any, Final, TypeAlias

import msgspec
from django.db.models import Model
from django.utils import timezone

from table.models import Commit, Guest, Stack
from table.models.guests import Holding
from table.models.hands import Played
from table.play.hand import lifecycle
from table.play.seats import holder
from table.play.state import SYSTEM_CHANCE, Clock, RoundState, StackState, TableState
from table.play.store import flushing, loading, locks, rows
from table.play.store.copies import Copy
from table.rules.bets import BETS, Game

Message: TypeAlias = dict[str, Any]

DIFFERS_BY_GAME: Final = sorted({bet.key for bet in BETS.values() if bet.game != Game.STANDARD})


def call(name: str, **details: object) -> Message:
    return {"call": name, **details}


def betting_calls(table: TableState, *, passed: bool) -> Any:
    return msgspec.to_builtins(holder.betting_calls(table, passed=passed))


def update_row(row: Model, names: tuple[str, ...]) -> None:
    rows.update(type(row), frozenset(names), [row])


def withdraw_hand(self: RoundState) -> None:
    lifecycle.withdraw_hand(self)


def _is_attending(stack: Holding) -> bool:
    return stack.awaited and not stack.away


attending: Final = property(_is_attending)


class LockedTable(TableState):
    """Gives the `TableState` that `changing` gives. What follows are its released methods."""

    def __new__(
        cls,
        table_id: int,
        clock: Clock = timezone.now,
        chance: Random = SYSTEM_CHANCE,
        *,
        wait: bool = True,
    ) -> Any:
        return loading.load(table_id, clock, chance, wait=wait)


messages: Final = property(lambda self: msgspec.to_builtins(self.news))


def lock_again(self: TableState) -> bool:
    if not (found := locks.lock_those_free([self.row.pk])):
        raise locks.TableBusy
    self.now = self.clock()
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
    others = [copy for copy in self.stored if not any(copy.original is row for row in stored)]
    self.stored = (*others, *map(Copy, stored))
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
    return commit
