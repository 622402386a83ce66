"""The statements of every turn, compiled once. The ORM takes longer to build one than to run it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


def select(sql: str, *parameters: object) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)  # type: ignore[arg-type]
        return cursor.fetchall()


def update(row: Model, names: tuple[str, ...]) -> None:
    """Write these fields, named as attributes: `shoe_id`."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(row), names)
    with database.cursor() as cursor:
        cursor.execute(sql, [f.get_db_prep_save(getattr(row, f.attname), database) for f in fields])


def insert(*rows: Model) -> None:
    """Insert new rows of one model, and give each its id. Rows that they refer to must have one."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert(type(rows[0]), len(rows))
    values = [f.get_db_prep_save(getattr(row, f.attname), database) for row in rows for f in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        # Ids rise in the order of the rows, but may be returned in any.
        for row, (id_,) in zip(rows, sorted(cursor.fetchall()), strict=True):
            row.pk, row._state.adding, row._state.db = id_, False, DEFAULT_DB_ALIAS


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field.attname in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'
    return sql, [*fields, meta.pk]


@cache
def _insert(model: type[Model], count: int) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = _listed([f"({_listed(['%s'] * len(fields))})"] * count)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {values} RETURNING id', fields


def _listed(parts: Sequence[str]) -> str:
    return ", ".join(parts)
