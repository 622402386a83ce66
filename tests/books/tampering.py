"""Cooking the books with raw SQL, which nothing in the models can stop."""

import re

from django.db import connection, transaction

from table.books import audit


def change(table, row, values):
    return f"UPDATE table_{table} SET {values} WHERE id = {row}"


def faults_after(sql):
    """What the audit says once these statements have run. It must not name a card."""
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in sql.split(";"):
            cursor.execute(statement)
            assert cursor.rowcount, statement
        found = "\n".join(audit.faults())
        transaction.set_rollback(True)
    assert not re.search(r"\b[A2-9TJQK][SHDC]\b", found)
    return found
