"""`casino`, forked from a process that has imported its libraries, which is most of a start.

The project's own code and settings are read afresh by each fork.
"""

import gc
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import threading
from multiprocessing.connection import wait

# None may read the settings, or install Twisted's reactor: forks would share its event loop.
LIBRARIES = """
    autobahn.twisted.websocket channels_redis.pubsub confusable_homoglyphs
    daphne.http_protocol daphne.ws_protocol
    django.contrib.admin django.contrib.auth.hashers django.core.asgi django.core.management
    django.db.backends.postgresql.base django.db.backends.sqlite3.base django.db.migrations.executor
    django.test environ ifaddr msgspec platformdirs prometheus_client psycopg_pool redis.asyncio
    pygments.lexers.javascript regex segno servestatic tinycss2
    twisted.internet.asyncioreactor twisted.internet.endpoints
    tzlocal uvicorn.protocols.http.httptools_impl uvloop websockets.server xlsxwriter
""".split()  # noqa: SIM905

# An exit status can be read only once, and starting a process looks for all the others'.
_status = threading.Lock()


class Fork:
    """What tests use of a `subprocess.Popen`. Its output is added to two files."""

    def __init__(self, script, arguments, environment, folder, stdout, stderr):
        self.args = [script, *arguments]
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LIBRARIES)
        self._process = context.Process(
            target=_become, args=(self.args, environment, folder, stdout, stderr), daemon=True
        )
        with _status:
            self._process.start()
        self.pid = self._process.pid

    def poll(self):
        with _status:
            return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        if not wait([self._process.sentinel], timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _become(arguments, environment, folder, stdout, stderr):
    from django.contrib.auth.hashers import PBKDF2PasswordHasher

    PBKDF2PasswordHasher.iterations = 1
    gc.freeze()
    assert "twisted.internet.reactor" not in sys.modules
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    for number, path in ((1, stdout), (2, stderr)):
        with open(path, "ab") as file:  # noqa: PTH123
            os.dup2(file.fileno(), number)
    sys.stdout, sys.stderr = (
        open(number, "w", buffering, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        for number, buffering in ((1, -1), (2, 1))
    )
    sys.argv = arguments
    runpy.run_path(arguments[0], run_name="__main__")
