"""Faults that do no harm until a process is killed. The soak must catch each."""

from itertools import count

from django.apps import apps
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import F

TRANSACTIONS_A_COMMIT = 100


def answer_before_the_commit():
    """On SQLite, by leaving a transaction open for those that follow."""
    transactions = count(1)

    def begin(database):
        if not database.connection.in_transaction:
            database.connection.execute("BEGIN IMMEDIATE")

    def commit(database):
        if next(transactions) % TRANSACTIONS_A_COMMIT == 0:
            database.connection.commit()

    def leave_it_open(database, autocommit):
        if not database.connection.in_transaction:
            database.connection.isolation_level = None

    DatabaseWrapper._start_transaction_under_autocommit = begin
    DatabaseWrapper._commit, DatabaseWrapper._set_autocommit = commit, leave_it_open


def return_the_bets_after_a_restart():
    stacks = apps.get_model("table.Stack").objects
    for stack in stacks.all():
        stacks.filter(pk=stack.pk).update(chips=F("chips") + stack.staked, bets={})


def deal_again_after_a_restart():
    rounds = apps.get_model("table.Round").objects
    rounds.filter(phase="dealing").update(position=F("position") + 1)


FAULTS = {
    fault.__name__: fault
    for fault in (
        answer_before_the_commit,
        return_the_bets_after_a_restart,
        deal_again_after_a_restart,
    )
}
