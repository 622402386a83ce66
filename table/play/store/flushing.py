"""From tables in memory to rows: one statement for each kind of row, however many tables."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import msgspec
from django.db.models import Model

from table.models import Commit, Entry, Hand, Wager
from table.play.state import TableState
from table.play.store import rows
from table.play.store.copies import Edit

# From these, any process passes on events made elsewhere. One further behind sends snapshots.
COMMITS_KEPT: Final = 200
# Each refers only to those before it.
RECORDS: Final = (Hand, Wager, Entry, Commit)
REFERRED_TO: Final = (Hand, Wager)


class Changes(NamedTuple):
    """What one table has to have written."""

    table_id: int
    edits: list[Edit]
    records: list[Model]


def conclude(table: TableState) -> Commit | None:
    """If anything has changed, count a revision, and record what the sockets must be told."""
    told = table.news or table.reseated or table.dismissed or table.snapshots_for_all
    if not (told or table.written_early or table.records or any(table.stored.edits())):
        return None
    table.round.revision += 1
    commit = rows.new(
        Commit,
        table_id=table.row.pk,
        revision=table.round.revision,
        messages=msgspec.json.encode(table.news).decode(),
        everyone=table.snapshots_for_all,
        reseated=sorted(table.reseated),
        dismissed=sorted(table.dismissed),
    )
    table.records.append(commit)
    table.written_early = False
    return commit


def forget_news(table: TableState) -> None:
    """For a table that is kept, once it has been concluded."""
    table.news, table.reseated, table.dismissed, table.snapshots_for_all = [], set(), set(), False


def take(table: TableState) -> Changes:
    """The table then counts as written. If the write fails, it must be undone or thrown away."""
    edits, table.stored = list(table.stored.edits()), table.stored.up_to_date()
    records, table.records = table.records, []
    if edits or records:
        table.written_early = not any(type(record) is Commit for record in records)
    return Changes(table.row.pk, edits, records)


def write(changes: Sequence[Changes]) -> None:
    edits = [edit for one in changes for edit in one.edits]
    # The database checks "one guest a seat" row by row, so those who move must all rise first.
    moving = [edit.original.pk for edit in edits if "seat" in edit.names]
    if len(moving) > 1:
        rows.run(f"UPDATE table_stack SET seat = NULL WHERE id IN {rows.among(moving)}")
    edited: dict[type[Model], list[Any]] = defaultdict(list)
    fields: dict[type[Model], set[str]] = defaultdict(set)
    for model, original, names in edits:
        edited[model].append(original)
        fields[model].update(names)
    for model, originals in edited.items():
        rows.update(model, frozenset(fields[model]), originals)
    new: dict[type[Model], list[Any]] = {model: [] for model in RECORDS}
    for one in changes:
        for record in one.records:
            new[type(record)].append(record)
    for model, records in new.items():
        rows.insert(*records, numbered=model in REFERRED_TO)
    _forget_old(new[Commit])


def _forget_old(commits: list[Commit]) -> None:
    old = [
        f"table_id = {commit.table_id:d} AND revision < {commit.revision - COMMITS_KEPT:d}"
        for commit in commits
        if commit.revision % COMMITS_KEPT == 0
    ]
    if old:
        rows.run(f"DELETE FROM table_commit WHERE {' OR '.join(old)}")
