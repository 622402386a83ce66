"""A real PgBouncer on loopback, which asks `host` for the password 007."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from scripts.services import Service
from tests.rig import needs

SETTINGS = """
[databases]
* = host=127.0.0.1 port={postgres}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir = {folder}
auth_type = scram-sha-256
auth_file = users
pool_mode = {mode}
; So that one client's transactions really do go by different connections.
server_round_robin = 1
"""


class Bouncer(Service):
    def url(self, database):
        return f"postgres://host:007@127.0.0.1:{self.port}/{database}"

    def _launch(self, **options):
        program = needs.program("PgBouncer", "pgbouncer", "/usr/sbin/pgbouncer")
        if os.name != "nt" and os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        return subprocess.Popen([program, "settings.ini"], cwd=self.folder, **options)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@contextmanager
def in_front_of(postgres, mode):
    with tempfile.TemporaryDirectory(prefix="casino-tests-") as folder:
        bouncer = Bouncer(Path(folder))
        Path(folder, "users").write_text('"host" "007"\n')
        Path(folder, "settings.ini").write_text(
            SETTINGS.format(postgres=postgres.port, port=bouncer.port, folder=folder, mode=mode)
        )
        with bouncer:
            yield bouncer
