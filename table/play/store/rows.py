"""The store's statements, each built once: the ORM takes longer to build one than to run it.

Rows to write are passed as one JSON array, so a statement's text is the same for any number.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC
from functools import cache, lru_cache
from itertools import islice
from operator import attrgetter
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import CharField, DateTimeField, Field, Model, UUIDField
from django.db.models.base import ModelState

from table.play.store import trips

_Fields: TypeAlias = "list[Field[Any, Any]]"
_Model = TypeVar("_Model", bound=Model)

_GIVEN: Final = {
    "sqlite": "json_each(%s) AS given",
    # Of an array the planner expects ten rows. For the function's hundred it would scan a table.
    "postgresql": (
        "unnest(ARRAY(SELECT jsonb_array_elements(%s::jsonb))) WITH ORDINALITY AS given(value, key)"
    ),
}
_AMONG: Final = {
    "sqlite": "IN (SELECT value FROM json_each('[' || %s || ']'))",
    "postgresql": "= ANY(string_to_array(%s, ',')::bigint[])",
}


def run(sql: str, *parameters: object) -> None:
    cursor = _cursor()
    if (held := vars(cursor.db).get("held_statements")) is None:
        cursor.execute(sql, parameters or None)
    else:
        held.append((sql, parameters))


@contextmanager
def in_one_trip() -> Iterator[None]:
    """On PostgreSQL, a statement with no result waits for the next that has, or for the end.

    The trip to the server costs more than a small statement. Use no ORM inside, which would
    overtake them.
    """
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql":
        yield
        return
    database.held_statements = []
    try:
        yield
    finally:
        held, database.held_statements = database.held_statements, None
        if held:
            trips.send(_cursor(), held)


def select(sql: str, *parameters: object) -> list[tuple[Any, ...]]:
    return _fetch(_cursor(), sql, parameters)


def select_among(sql: str, ids: Iterable[int]) -> list[tuple[Any, ...]]:
    """For `WHERE id {among}`, in a statement that is compiled once, whatever the ids."""
    return select(sql.format(among=_AMONG[_cursor().db.vendor]), _listed(ids))


def load(models: tuple[type[Model], ...], source: str, *parameters: object) -> list[list[Any]]:
    """For each row of `SELECT … FROM source`, an instance of each of the models that it joins."""
    cursor = _cursor()
    database = cursor.db
    readers = [_reader(model, database.vendor) for model in models]
    sql = f"SELECT {', '.join(reader.columns for reader in readers)} FROM {source}"
    found = []
    for row in _fetch(cursor, sql, parameters):
        cells, instances = iter(row), []
        for model, (_, names, conversions) in zip(models, readers, strict=True):
            values = list(islice(cells, len(names)))
            for index, convert, column in conversions:
                values[index] = convert(values[index], column, database)
            instances.append(model.from_db(DEFAULT_DB_ALIAS, names, values))
        found.append(instances)
    return found


def update(model: type[Model], names: frozenset[str], sources: Sequence[Any]) -> None:
    """Write these fields of any number of rows. A source has their attributes, and a `pk`."""
    sql, columns = _update(model, names, _cursor().db.vendor)
    run(sql, columns.of(sources))


def insert(*rows: Model, numbered: bool = True) -> None:
    """Insert new rows of one model. Those that they refer to must have been `numbered`."""
    if not rows:
        return
    cursor = _cursor()
    sql, columns, links = _insert(type(rows[0]), cursor.db.vendor)
    for row in rows:
        for name, target in row._state.fields_cache.items():
            if target and name in links:
                vars(row)[links[name]] = target.pk
    if not numbered:
        run(sql, columns.of(rows))
        return
    sql += " RETURNING id"
    # Ids rise in the order of the rows, but may be returned in any.
    for row, (id_,) in zip(rows, sorted(_fetch(cursor, sql, [columns.of(rows)])), strict=True):
        row.pk, row._state.adding, row._state.db = id_, False, DEFAULT_DB_ALIAS


def among(ids: Iterable[int]) -> str:
    """For `IN`."""
    return f"({_listed(ids) or 'NULL'})"


def _listed(ids: Iterable[int]) -> str:
    """Only numbers can pass."""
    return ",".join(f"{id_:d}" for id_ in ids)


def new(model: type[_Model], **fields: object) -> _Model:
    """An unsaved row, given all its fields but the id. The model takes ten times as long."""
    row = model.__new__(model)
    row.__dict__ = {"_state": ModelState(), "id": None, **fields}
    return row


def _cursor() -> Any:
    """A connection keeps one, since making it costs as much as a statement."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.force_debug_cursor:
        return database.cursor()
    kept = vars(database).get("kept_cursor")
    if kept is None or kept.cursor.connection is not database.connection:
        kept = database.kept_cursor = database.cursor()
        if database.vendor == "sqlite":
            # It rewrites the placeholders of each statement, with a regular expression.
            kept.cursor.convert_query = lru_cache(kept.cursor.convert_query)
    return kept


def _fetch(cursor: Any, sql: str, parameters: Sequence[object]) -> list[tuple[Any, ...]]:
    if held := vars(cursor.db).get("held_statements"):
        cursor.db.held_statements = []
        trips.send(cursor, [*held, (sql, parameters)])
    else:
        cursor.execute(sql, parameters or None)
    with cursor.db.wrap_database_errors:
        return list(cursor.cursor.fetchall())


class _Columns:
    def __init__(self, fields: _Fields, *more: str) -> None:
        self._read = attrgetter(*(field.attname for field in fields), *more)
        self._times = [i for i, field in enumerate(fields) if isinstance(field, DateTimeField)]

    def of(self, sources: Sequence[Any]) -> str:
        """Their values, as one JSON array of arrays."""
        rows = [list(self._read(source)) for source in sources]
        for row in rows:
            for index in self._times:
                row[index] = row[index] and row[index].astimezone(UTC)
        return msgspec.json.encode(rows).decode()


class _Reader(NamedTuple):
    columns: str
    names: list[str]
    conversions: list[tuple[int, Callable[..., object], object]]


@cache
def _reader(model: type[Model], vendor: str) -> _Reader:
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    fields = meta.concrete_fields
    columns = [field.get_col(meta.db_table) for field in fields]
    return _Reader(
        ", ".join(f'"{meta.db_table}"."{field.column}"' for field in fields),
        [field.attname for field in fields],
        [
            (index, convert, column)
            for index, column in enumerate(columns)
            for convert in database.ops.get_db_converters(column)
            + column.get_db_converters(database)
        ],
    )


@lru_cache(maxsize=1024)
def _update(model: type[Model], names: frozenset[str], vendor: str) -> tuple[str, _Columns]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if {field.name, field.attname} & names]
    changes = ", ".join(f'"{f.column}" = {_cell(i, f, vendor)}' for i, f in enumerate(fields))
    same_row = f'"{meta.db_table}"."{meta.pk.column}" = {_cell(len(fields), meta.pk, vendor)}'
    sql = f'UPDATE "{meta.db_table}" SET {changes} FROM {_GIVEN[vendor]} WHERE {same_row}'
    return sql, _Columns(fields, "pk")


@cache
def _insert(model: type[Model], vendor: str) -> tuple[str, _Columns, dict[str, str]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    cells = ", ".join(_cell(index, field, vendor) for index, field in enumerate(fields))
    sql = (
        f'INSERT INTO "{model._meta.db_table}" ({columns})'
        f" SELECT {cells} FROM {_GIVEN[vendor]} ORDER BY given.key"
    )
    return sql, _Columns(fields), {f.name: f.attname for f in fields if f.is_relation}


def _cell(index: int, field: "Field[Any, Any]", vendor: str) -> str:
    if vendor == "sqlite":
        cell = f"json_extract(given.value, '$[{index}]')"
        if isinstance(field, DateTimeField):
            return f"replace(rtrim({cell}, 'Z'), 'T', ' ')"  # From ISO 8601 to Django's form.
        return f"replace({cell}, '-', '')" if _is_uuid(field) else cell
    # A cast to varchar(n) would cut a long text short, where it should fail.
    kind = (
        "text"
        if isinstance(field, CharField)
        else field.cast_db_type(connections[DEFAULT_DB_ALIAS])
    )
    return f"(given.value ->> {index})::{kind}"


def _is_uuid(field: Any) -> bool:
    return isinstance(field.target_field if field.is_relation else field, UUIDField)
