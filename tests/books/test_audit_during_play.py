import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from table.books import audit
from table.models import Phase, Table
from table.play import pit
from table.play.changes import changing
from table.play.hand import company, steps
from tests.books.evening import BANKER_WINS, bet, deal, play_an_evening
from tests.rig.server import Server


@pytest.mark.long
@pytest.mark.django_db
def test_the_books_agree_at_every_step_of_a_hand_and_of_a_change_of_shoe():
    now, chance, phases = timezone.now(), Random(2), set()
    row = pit.open_table(Table(slug="main"), BANKER_WINS.split(), lambda: now, chance)
    with changing(row.pk, lambda: now, chance) as table:
        company.invite(table)
    while table.round.hand < 3:
        now = table.round.wake_at or now + timedelta(seconds=1)
        with changing(row.pk, lambda now=now: now, chance) as table:
            if table.round.phase == Phase.BETTING and table.round.wake_at is None:
                steps.call_time(table)
        phases.add(table.round.phase)
        assert list(audit.faults()) == []
    assert phases == {"betting", "dealing", "paying", "shuffling"}


def audit_while_a_hand_is_settled():
    table, ann, _ = play_an_evening()

    def settle_another():
        with closing(connection):
            bet(table, ann, banker=5)
            deal(table)

    def after_the_round_is_read(execute, sql, parameters, *rest):
        result = execute(sql, parameters, *rest)
        if sql.startswith('SELECT "table_round"') and table.pk in parameters:
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(settle_another).result()
        return result

    with connection.execute_wrapper(after_the_round_is_read):
        call_command("audit")
    assert table.hands.count() == 4


@pytest.mark.django_db(transaction=True)
def test_a_hand_settled_in_mid_audit_neither_waits_nor_upsets_it(capsys):
    audit_while_a_hand_is_settled()
    assert "The books agree: 1 table, 1 shoe, 3 hands" in capsys.readouterr().out


def test_the_same_holds_on_a_postgresql_that_two_commands_set_up_together(tmp_path, database_url):
    casino = Server(tmp_path, DATABASE_URL=database_url)
    assert "is empty" in casino.run("audit").stderr
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: casino.run("open_table", "first"), range(2)))
    assert sorted(run.returncode for run in runs) == [0, 1]
    assert "That slug is taken" in runs[0].stderr + runs[1].stderr
    script = f"import {__name__} as tests; tests.audit_while_a_hand_is_settled()"
    done = casino.run("shell", "--command", script)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "The books agree: 2 tables, 2 shoes, 3 hands" in done.stdout


@pytest.mark.django_db(transaction=True)
def test_the_audit_runs_while_someone_else_has_the_write_lock(capsys):
    play_an_evening()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("UPDATE table_stack SET chips = 1")
        call_command("audit")
    assert "The books agree" in capsys.readouterr().out
