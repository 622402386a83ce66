"""Aims a SIGKILL at a stage of a process's next transaction, and tells where it landed.

A COMMIT is over in less time than a signal can be sent in answer to it. So the process sets one of
the kernel's timers as it enters the stage, for a share of the time that the stage took last.
"""

import ctypes
import mmap
import signal
import time
from enum import IntEnum

# A commit's answers are on their way for about this long.
ANSWERING_SECONDS = 0.002
SIGEVENT_BYTES, SIGEV_SIGNAL = 64, 0


class Stage(IntEnum):
    BETWEEN_TRANSACTIONS = 0
    IN_A_TRANSACTION = 1
    INSIDE_COMMIT = 2
    JUST_AFTER_COMMIT = 3


class _Shared(ctypes.Structure):
    _fields_ = (("share", ctypes.c_double), ("aim", ctypes.c_int), ("stage", ctypes.c_int))


class Fuse:
    """The killer and the process each make one, on the same file."""

    def __init__(self, file):
        with file.open("a+b") as shared:
            shared.truncate(ctypes.sizeof(_Shared))
            self._shared = _Shared.from_buffer(mmap.mmap(shared.fileno(), 0))

    def light(self, stage, share):
        self._shared.share, self._shared.aim = share, stage

    def spent(self):
        """The stage at which the process died. The fuse is then as new."""
        stage = Stage(self._shared.stage)
        self._shared.aim = self._shared.stage = Stage.BETWEEN_TRANSACTIONS
        return stage

    def attach(self, database):
        """In the process that is to die, to Django's class of connections."""
        set_autocommit, commit = database.set_autocommit, database.commit
        self._took, self._since = {Stage.JUST_AFTER_COMMIT: ANSWERING_SECONDS}, time.monotonic()
        self._kill_in = _timer()

        def begin(connection, autocommit, **options):
            set_autocommit(connection, autocommit, **options)
            if not autocommit:
                self._enter(Stage.IN_A_TRANSACTION)

        def end(connection):
            self._enter(Stage.INSIDE_COMMIT)
            commit(connection)
            aimed_at = self._shared.aim == Stage.JUST_AFTER_COMMIT
            self._enter(Stage.JUST_AFTER_COMMIT if aimed_at else Stage.BETWEEN_TRANSACTIONS)

        database.set_autocommit, database.commit = begin, end

    def _enter(self, stage):
        shared, now = self._shared, time.monotonic()
        self._took[shared.stage], self._since, shared.stage = now - self._since, now, stage
        if stage and stage == shared.aim:
            shared.aim = Stage.BETWEEN_TRANSACTIONS
            self._kill_in(shared.share * self._took.get(stage, 0))


def _timer():
    """Python's own timers cannot send SIGKILL, and a thread would wait for the GIL."""
    librt, timer = ctypes.CDLL("librt.so.1", use_errno=True), ctypes.c_void_p()

    class Event(ctypes.Structure):
        _fields_ = (
            *(("value", ctypes.c_void_p), ("signal", ctypes.c_int), ("notify", ctypes.c_int)),
            ("padding", ctypes.c_char * SIGEVENT_BYTES),
        )

    event = Event(None, signal.SIGKILL, SIGEV_SIGNAL)
    if librt.timer_create(time.CLOCK_MONOTONIC, ctypes.byref(event), ctypes.byref(timer)):
        raise OSError(ctypes.get_errno(), "No timer could be made")

    def kill_in(seconds):
        once = (ctypes.c_long * 4)(0, 0, *divmod(int(seconds * 1e9) + 1, 10**9))
        librt.timer_settime(timer, 0, once, None)

    return kill_in
