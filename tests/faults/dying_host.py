"""For `casino shell`: one process after another starts a final, and each is killed later in it."""

import json
import os
import signal
import traceback
from itertools import count

from django.db import connection, transaction

from table.models import Night
from table.play import pit
from table.play.pit import finals

# All that the move writes, but for what a server may change meanwhile.
BOOKS = {
    "seats": "SELECT guest_id, table_id, chips FROM table_stack WHERE seat IS NOT NULL",
    "purses": "SELECT guest_id, table_id, chips FROM table_purse",
    "rounds": "SELECT table_id, tournament_id, hands_left, version FROM table_round",
    "tournaments": "SELECT id, final_table_id FROM table_tournament",
    "contestants": "SELECT id, passed_over FROM table_contestant",
    "records": "SELECT count(*), (SELECT count(*) FROM table_action) FROM table_entry",
}


def die_at_every_statement():
    """Prints the books as they are at first, and after each death, until one has changed them."""
    with transaction.atomic():
        # So that no fork has to fill Django's caches.
        _start_final()
        transaction.set_rollback(True)
    before = _report()
    for statements in count():
        _disconnect()
        if not (child := os.fork()):
            _live_for(statements)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        if _report() != before:
            return


def _start_final():
    finals.start_final(pit.Order("host", "A test"), Night.objects.get())


def _live_for(statements):
    """The COMMIT is one too. If it outlives that, it dies before it can tell any server."""
    commit, done = connection.commit, count()

    def die_if(due):
        if due:
            os.kill(os.getpid(), signal.SIGKILL)

    def execute_or_die(execute, *arguments):
        die_if(next(done) == statements)
        return execute(*arguments)

    def commit_and_die():
        execute_or_die(commit)
        die_if(True)

    connection.commit = commit_and_die
    try:
        with connection.execute_wrapper(execute_or_die):
            _start_final()
    except Exception:
        traceback.print_exc()
    os._exit(1)


def _report():
    books = {}
    with connection.cursor() as cursor:
        for name, query in BOOKS.items():
            cursor.execute(f"{query} ORDER BY 1")
            books[name] = cursor.fetchall()
    print(json.dumps(books), flush=True)
    return books


def _disconnect():
    """A fork must not share its parent's connections."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
