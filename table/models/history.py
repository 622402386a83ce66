"""The base of every record that may be added to but never changed."""

from typing import Any, NoReturn, TypeVar

from django.db import models

_Model = TypeVar("_Model", bound=models.Model)


class HistoryIsReadOnly(Exception):
    def __init__(self) -> None:
        super().__init__(
            "Shoes, hands, wagers, the ledger and the pit log are never changed or deleted."
        )


class HistoryQuerySet(models.QuerySet[_Model]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise HistoryIsReadOnly

    def delete(self) -> NoReturn:
        raise HistoryIsReadOnly


class History(models.Model):
    objects = HistoryQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise HistoryIsReadOnly
        super().save(**{**kwargs, "force_insert": True})

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise HistoryIsReadOnly
