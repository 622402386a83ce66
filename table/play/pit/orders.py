"""Who asked for something and why, and the log of it."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from random import Random
from typing import Self
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from table.models import Action
from table.play.changes import changing
from table.play.pit import mentions
from table.play.state import SYSTEM_CHANCE, Clock, TableState
from table.play.text import tidy


class AlreadyDone(ValidationError):
    def __init__(self) -> None:
        super().__init__("That was already done, so it was not done again.")


def has_acted(*keys: UUID | None) -> bool:
    """Asked first, since a form that has acted may now be refused for some other cause."""
    return Action.objects.filter(key__in=[key for key in keys if key]).exists()


@dataclass(frozen=True, slots=True)
class Order:
    by: str
    reason: str = ""
    key: UUID = field(default_factory=uuid4)
    """A form carries it from when it is shown, so that sending it twice acts once."""
    clock: Clock = timezone.now
    chance: Random = SYSTEM_CHANCE

    def part(self, name: object) -> Self:
        """For one of several things that one form does."""
        return replace(self, key=uuid5(self.key, str(name)))

    def at(self, table_id: int) -> AbstractContextManager[TableState]:
        return changing(table_id, self.clock, self.chance)

    def require_reason(self) -> None:
        if not tidy(self.reason):
            raise ValidationError("Give a reason: it is kept in the log.")

    def log(self, kind: Action.Kind, detail: str = "", **about: object) -> Action:
        with transaction.atomic():
            try:
                action = Action.objects.create(
                    key=self.key,
                    at=self.clock(),
                    by=self.by,
                    kind=kind,
                    reason=tidy(self.reason),
                    detail=detail,
                    **about,
                )
            except IntegrityError:
                raise AlreadyDone from None
        if action.guest:
            mentions.note(action, [action.guest])
        return action
