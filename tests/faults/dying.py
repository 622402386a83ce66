"""`casino`, which once the file `DIE_IF` exists is killed at its next commit of three tables.

`DIE` says whether that is just "before" the COMMIT, with every row flushed, or just "after".
"""

import os
import signal
from pathlib import Path

from django.db.backends.base.base import BaseDatabaseWrapper

from casino import cli

commit = BaseDatabaseWrapper.commit
revisions = {}


def commit_or_die(database):
    with database.cursor() as cursor:
        cursor.execute("SELECT table_id, revision FROM table_round")
        stored = dict(cursor.fetchall())
    written = [table for table in stored if revisions.get(table, stored[table]) != stored[table]]
    revisions.update(stored)
    fatal = len(written) >= 3 and Path(os.environ["DIE_IF"]).exists()
    if not fatal or os.environ["DIE"] == "after":
        commit(database)
    if fatal:
        print("Dying with tables", *written, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)


BaseDatabaseWrapper.commit = commit_or_die
cli.main()
