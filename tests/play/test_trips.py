"""Statements that PostgreSQL plans only once."""

import pytest
from django.db import DataError, transaction

from table.play.store import rows, trips

pytestmark = pytest.mark.house("postgres")


def ask(sql, parameter, after="SELECT 0"):
    with transaction.atomic(), rows.in_one_trip():
        rows.run(after)
        return rows.select(sql, parameter)


def prepared(sql):
    known = rows.select("SELECT statement FROM pg_prepared_statements")
    return sum(sql % "$1" in statement for (statement,) in known)


def test_a_statement_is_prepared_once_and_outlives_a_rollback():
    sql = "SELECT %s::text || '!'"
    with transaction.atomic():
        assert ask(sql, "100% 'sure'; --") == [("100% 'sure'; --!",)]
        transaction.set_rollback(True)
    assert ask(sql, "again") == [("again!",)]
    assert prepared(sql) == 1


@pytest.mark.parametrize(
    ("sql", "parameter", "after"),
    [("SELECT 6 / %s::int", 0, "SELECT 0"), ("SELECT 2 * 3 / %s::int", 1, "SELECT 1 / 0")],
    ids=["once it is prepared", "before it is prepared"],
)
def test_a_trip_that_fails_does_not_spoil_the_next(sql, parameter, after):
    with pytest.raises(DataError):
        ask(sql, parameter, after)
    assert ask(sql, 2) == [(3,)]


def test_past_the_limit_a_statement_is_sent_whole(monkeypatch):
    monkeypatch.setattr(trips, "MOST_PREPARED", 1)
    monkeypatch.setattr(trips, "_sessions", {})
    first, second = "VALUES (%s::int + 1)", "VALUES (%s::int + 2)"
    assert [ask(first, 1), ask(second, 1)] == [[(2,)], [(3,)]]
    assert [prepared(first), prepared(second)] == [1, 0]
