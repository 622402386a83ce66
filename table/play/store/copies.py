"""A copy of a table's round, stacks and row, to compare them with later or to put them back."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import compress
from operator import attrgetter, itemgetter, ne
from typing import Any, Final, NamedTuple, TypeAlias

from django.db.models import JSONField, Model
from msgspec import Struct
from msgspec.structs import asdict, replace

from table.models import Round, Stack
from table.play.state import RoundState, StackState

_Many: TypeAlias = tuple[Any, ...]

MODELS: Final[dict[type, type[Model]]] = {RoundState: Round, StackState: Stack}
_CONTAINERS: Final = (dict, list, set)


class Edit(NamedTuple):
    model: type[Model]
    original: Any
    names: list[str]


class Copy:
    """It never changes, so successive copies share the twins of whatever has not changed either."""

    __slots__ = ("_latest", "_live", "_twins", "originals")

    def __init__(self, originals: _Many = (), live: _Many = (), twins: _Many = ()) -> None:
        self.originals, self._live, self._twins = originals, live, twins
        self._latest: Copy | None = None

    def with_(self, *more: Any) -> "Copy":
        # A row stands in by its attributes. Then one `==` compares everything, without Python.
        live = tuple(one if isinstance(one, Struct) else vars(one) for one in more)
        twins = tuple(map(_twin, more))
        return Copy(self.originals + more, self._live + live, self._twins + twins)

    def up_to_date(self) -> "Copy":
        """This one, or a newer one if anything has changed."""
        latest = self._latest or self
        if self._live != latest._twins:
            each = zip(self.originals, self._live, latest._twins, strict=True)
            twins = [twin if live == twin else _twin(original) for original, live, twin in each]
            latest = self._latest = Copy(self.originals, self._live, tuple(twins))
        return latest

    def edits(self) -> Iterator[Edit]:
        """How the originals have come to differ from it."""
        for original, live, twin in zip(self.originals, self._live, self._twins, strict=True):
            if live != twin:
                layout = _layout(original.__class__)
                differs = map(ne, layout.read(live), layout.read(twin))
                if names := list(compress(layout.names, differs)):
                    yield Edit(layout.model, original, names)

    def put_back(self) -> None:
        twins = dict(zip(map(id, self.originals), self._twins, strict=True))
        for _, original, names in list(self.edits()):
            was = _fields(twins[id(original)])
            for name in names:
                value = was[name]
                setattr(original, name, value.copy() if isinstance(value, _CONTAINERS) else value)


def attributes(owner: object) -> dict[str, Any]:
    """With its own copy of each container."""
    return {
        name: value.copy() if isinstance(value, _CONTAINERS) else value
        for name, value in vars(owner).items()
    }


def _twin(original: Any) -> Any:
    if not isinstance(original, Struct):
        return attributes(original)
    twin = replace(original)
    for name in _layout(original.__class__).json:
        if isinstance(value := getattr(twin, name), _CONTAINERS):
            setattr(twin, name, value.copy())
    return twin


def _fields(live: Any) -> dict[str, Any]:
    return asdict(live) if isinstance(live, Struct) else live


class _Layout(NamedTuple):
    model: type[Model]
    names: list[str]
    read: Callable[[Any], _Many]
    json: list[str]


@cache
def _layout(kind: Any) -> _Layout:
    model = MODELS.get(kind, kind)
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    if kind is model:
        names = [field.attname for field in fields]
    else:
        names = [field.name for field in fields if field.name in kind.__struct_fields__]
    read = itemgetter(*names) if kind is model else attrgetter(*names)
    json = [field.name for field in fields if isinstance(field, JSONField)]
    return _Layout(model, names, read, json)
