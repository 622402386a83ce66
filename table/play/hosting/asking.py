"""A guest's request as an order to the pit, and the pit's refusal as one that a guest can read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Annotated, TypeAlias
from uuid import UUID, uuid5

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from msgspec import Meta, Struct

from table.models import Guest
from table.play.pit import Order
from table.play.pit.each import Unfinished
from table.play.refusals import NotPossible
from table.play.state import SYSTEM_CHANCE, Clock

Tag: TypeAlias = Annotated[int, Meta(ge=0, lt=2**53)]
Slug: TypeAlias = Annotated[str, Meta(pattern=r"\A[-\w]{1,50}\Z")]


class Request(Struct, frozen=True, kw_only=True):
    key: UUID
    """Of the client's choosing. The same request, sent again, acts once."""


@dataclass(frozen=True, slots=True)
class Asker:
    guest: Guest
    address: str = ""
    """What the limits by address count."""
    clock: Clock = timezone.now
    chance: Random = SYSTEM_CHANCE

    def order(self, key: UUID, subject: str) -> Order:
        """A client chooses `key`, so it is made theirs alone: it can spend nobody else's."""
        by = f"guest #{self.guest.pk}"
        own = uuid5(key, f"{by}: {subject}")
        return Order(by, "As a guest who hosts", own, self.clock, self.chance)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except ValidationError as refusal:
        raise NotPossible(why=" ".join(refusal.messages)) from None
    except Unfinished as part_way:
        raise part_way.__cause__ or part_way from None
