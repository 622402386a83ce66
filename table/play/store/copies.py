"""A copy of a round's, stack's or row's fields, to compare it with later or to put back."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, Final, NamedTuple

from django.db.models import JSONField, Model

from table.models import Round, Stack
from table.play.state import RoundState, StackState

MODELS: Final[dict[type, type[Model]]] = {RoundState: Round, StackState: Stack}


class Copy:
    __slots__ = ("_layout", "_values", "original")

    def __init__(self, original: Any) -> None:
        self.original, self._layout = original, _layout(original.__class__)
        values = list(self._layout.read(original))
        for index in self._layout.json:
            if type(values[index]) in (dict, list):
                values[index] = values[index].copy()
        self._values = tuple(values)

    @property
    def model(self) -> type[Model]:
        return self._layout.model

    def changed(self) -> list[str]:
        """The fields in which the original has since come to differ."""
        now = self._layout.read(self.original)
        if now == self._values:
            return []
        both = zip(self._layout.names, now, self._values, strict=True)
        return [name for name, value, was in both if value is not was and value != was]

    def put_back(self) -> None:
        for name, value in zip(self._layout.names, self._values, strict=True):
            setattr(self.original, name, value)


class _Layout(NamedTuple):
    model: type[Model]
    names: list[str]
    read: Callable[[Any], tuple[Any, ...]]
    json: list[int]


@cache
def _layout(kind: type[Any]) -> _Layout:
    model = MODELS.get(kind, kind)
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    if kind is model:
        names = [field.attname for field in fields]
    else:
        fields = [field for field in fields if field.name in kind.__struct_fields__]
        names = [field.name for field in fields]
    json = [index for index, field in enumerate(fields) if isinstance(field, JSONField)]
    return _Layout(model, names, attrgetter(*names), json)
