"""Faults that do no harm until a process is killed. The soak must catch each."""

import asyncio
import time
from functools import partial

LATE_SECONDS = 0.5


def answer_before_the_commit():
    from table.live.room import Room
    from table.play.commands import Bet

    post = Room.post

    def answer_at_once(room, kind, **fields):
        if request := fields.get("request"):
            if isinstance(request.command, Bet):
                socket = room.sockets[request.socket]
                socket.answer(request.id, None)
                asyncio.ensure_future(socket.flush())  # noqa: RUF006
            asyncio.get_running_loop().call_later(LATE_SECONDS, partial(post, room, kind, **fields))
        else:
            post(room, kind, **fields)

    Room.post = answer_at_once


def commit_now_and_then():
    """On SQLite. Whatever was told in between is lost."""
    from django.db.backends.sqlite3.base import DatabaseWrapper

    def begin(database):
        if not database.connection.in_transaction:
            database.began_at = time.monotonic()
            database.connection.execute("BEGIN IMMEDIATE")

    def commit(database):
        if time.monotonic() > database.began_at + LATE_SECONDS:
            database.connection.commit()

    def leave_it_open(database, autocommit):
        if not database.connection.in_transaction:
            database.connection.isolation_level = None

    DatabaseWrapper._start_transaction_under_autocommit = begin
    DatabaseWrapper._commit, DatabaseWrapper._set_autocommit = commit, leave_it_open


def deal_again_after_a_restart():
    from django.db.models import F

    from table.models import Round

    Round.objects.filter(phase="dealing").update(position=F("position") + 1)


FAULTS = {
    fault.__name__: fault
    for fault in (answer_before_the_commit, commit_now_and_then, deal_again_after_a_restart)
}
