"""The statements of every turn, compiled once. The ORM takes longer to build one than to run it."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model

_Fields: TypeAlias = "list[Field[Any, Any]]"


def run(sql: str, *parameters: object) -> None:
    _cursor().execute(sql, parameters or None)


def select(sql: str, *parameters: object) -> list[tuple[Any, ...]]:
    return _fetch(_cursor(), sql, parameters)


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


def update(row: Model, names: tuple[str, ...]) -> None:
    """Write these fields, named as attributes: `shoe_id`."""
    cursor = _cursor()
    sql, fields = _update(type(row), names)
    cursor.execute(sql, _values([row], fields, cursor.db))


def insert(*rows: Model) -> None:
    """Insert new rows of one model, and give each its id. Rows that they refer to must have one."""
    if not rows:
        return
    cursor = _cursor()
    sql, fields = _insert(type(rows[0]), len(rows))
    # Ids rise in the order of the rows, but may be returned in any.
    ids = sorted(_fetch(cursor, sql, _values(rows, fields, cursor.db)))
    for row, (id_,) in zip(rows, ids, strict=True):
        row.pk, row._state.adding, row._state.db = id_, False, DEFAULT_DB_ALIAS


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
    cursor.execute(sql, parameters or None)
    with cursor.db.wrap_database_errors:
        return list(cursor.cursor.fetchall())


def _values(rows: Sequence[Model], fields: _Fields, database: Any) -> list[object]:
    values = []
    for row in rows:
        held = vars(row)
        for field in fields:
            value = held[field.attname]
            if isinstance(field, JSONField) and value is not None:
                value = msgspec.json.encode(value).decode()
            elif not (value is None or type(value) in (int, bool, str)):
                value = field.get_db_prep_save(value, database)
            values.append(value)
    return values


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


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, _Fields]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field.attname in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'
    return sql, [*fields, meta.pk]


@cache
def _insert(model: type[Model], count: int) -> tuple[str, _Fields]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {values} RETURNING id', fields
