"""`serve --workers`, and `make cluster`, which is the same with its own PostgreSQL and Redis."""

import os
import re
import signal
import socket
import sys
import tempfile
from pathlib import Path

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.hosting.browsing import Visitor, password_of
from tests.hosting.hand import CARDS, win_on_banker
from tests.hosting.refusal import the_one_line
from tests.rig import footing
from tests.rig.client import close_code
from tests.rig.server import ROOT, Server, eventually, free_port

pytestmark = pytest.mark.skipif(os.name == "nt", reason="workers need POSIX")

# As `make cluster`, from a shell with a low limit on open files. The rig's "serve" is dropped.
CLUSTER = f"""
import os, resource, sys
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
os.setsid()
os.chdir({str(ROOT)!r})
os.execv(sys.executable, [sys.executable, "-m", "scripts.cluster", *sys.argv[2:]])
"""


class Cluster(Server):
    def __init__(self, logs, folder):
        self.metrics_port = free_port()
        flags = ("--metrics-port", self.metrics_port)
        command = (sys.executable, "-c", CLUSTER)
        super().__init__(logs, *flags, command=command, cold=True, CASINO_CLUSTER=folder)

    def start(self):
        super().start()
        self.await_workers()
        exports = re.findall(r"export (.*)", self.output)[-1]
        self.house = Server(self.data, **dict(pair.split("=", 1) for pair in exports.split()))

    def kill(self):
        self.process.terminate()
        self.process.wait(60)

    @property
    def processes(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    @property
    def supervisor(self):
        children = psutil.Process(self.process.pid).children()
        return next(child for child in children if "serve" in child.cmdline())

    def await_workers(self):
        eventually(lambda: self.metric("casino_worker_up") == [1, 1], 60)

    def metric(self, name, **labels):
        families = text_string_to_metric_families(Visitor(self.metrics_port).get("/metrics").text)
        samples = (sample for family in families for sample in family.samples)
        return [s.value for s in samples if s.name == name and labels.items() <= s.labels.items()]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    footing.shared_postgres()  # It skips where PostgreSQL is missing, as the next does for Redis.
    with (
        footing.own_redis(),
        tempfile.TemporaryDirectory(prefix="casino-tests-") as folder,
    ):
        Path(folder).chmod(0o755)  # Under root, PostgreSQL runs as `nobody`.
        with Cluster(tmp_path_factory.mktemp("cluster"), folder) as cluster:
            yield cluster
        assert "Traceback" not in cluster.output


def all_end(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return eventually(lambda: all(map(has_ended, processes)))


def test_a_table_lives_in_one_of_two_workers_and_one_scrape_covers_both(cluster, join):
    assert cluster.output.count("Listening on") == 1
    slug = cluster.house.open_table(cards=CARDS)
    mei, jun = (join(slug, f"Guest {seat}", seat=seat, at=cluster) for seat in (3, 7))
    jun.do("ready", hand=1)
    assert win_on_banker(mei) == jun.next("result")
    eventually(lambda: sorted(cluster.metric("casino_sockets")) == [0, 2])
    eventually(lambda: cluster.metric("casino_answers_total", code="ok") == [5])
    assert cluster.house.run("audit").returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_workers_may_open_as_many_files_as_the_system_allows(cluster):
    hard = psutil.Process().rlimit(psutil.RLIMIT_NOFILE)[1]
    assert cluster.metric("process_max_fds") == [hard, hard]


def test_a_worker_that_ends_is_replaced_while_the_other_serves(cluster):
    first, second = cluster.supervisor.children()
    first.terminate()
    all_end([first])
    host = Visitor(cluster.port)
    assert host.log_in(password_of(cluster))
    second.kill()
    eventually(lambda: cluster.metric("casino_worker_replacements_total") == [1, 1])
    cluster.await_workers()
    assert host.get("/admin/").status == 200
    assert cluster.output.count("is replaced") == 2


def test_a_worker_sees_an_ipv6_clients_own_address(tmp_path, database_url, redis_url):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6")
    shared = {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
    house = Server(tmp_path, "--workers", 2, "--host", "::1", **shared)
    house.url = f"http://[::1]:{house.port}"
    with house:
        assert not Visitor(house.port, source="::1").log_in("a guess")
        workers = psutil.Process(house.process.pid).children()
    assert house.sql("SELECT host(ip_address) FROM axes_accessattempt") == [("::1",)]
    all_end(workers)


@pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")
def test_a_worker_sees_a_clients_own_address(cluster):
    assert not Visitor(cluster.port, source="127.0.0.7").log_in("a guess")
    assert cluster.house.sql("SELECT host(ip_address) FROM axes_accessattempt") == [("127.0.0.7",)]


def test_a_second_cluster_on_the_same_folder_is_refused(cluster):
    assert "already running" in the_one_line(cluster.run("serve"))


def test_ctrl_c_stops_everything_and_the_next_run_has_the_same_bets(cluster, join):
    slug = cluster.house.open_table()
    mei = join(slug, "Mei", seat=3, at=cluster)
    mei.do("bet", hand=1, bets={"banker": 2500})
    processes, before = cluster.processes, cluster.output
    os.killpg(cluster.process.pid, signal.SIGINT)
    assert close_code(mei.socket) == 4503
    assert cluster.process.wait(60) == 0
    all_end(processes)
    assert cluster.output == before

    cluster.start()
    assert join(slug, at=cluster).snapshot["seats"][0]["bets"] == {"banker": 2500}
    assert cluster.output.count("Admin password") == 1


def test_workers_do_not_outlive_a_supervisor_that_is_killed(cluster):
    """The last to use the cluster."""
    processes = cluster.processes
    cluster.supervisor.kill()
    all_end(processes)
    socket.create_server(("127.0.0.1", cluster.port)).close()


@pytest.mark.parametrize(
    ("flags", "environment", "said"),
    [
        ("--workers 2", {}, "Set DATABASE_URL (PostgreSQL) and REDIS_URL, or leave out"),
        ("--workers 2", {"REDIS_URL": "redis://127.0.0.1"}, "Set DATABASE_URL (PostgreSQL), or"),
        ("--workers 2", {"DATABASE_URL": "postgres://127.0.0.1/a"}, "Set REDIS_URL, or"),
        ("--workers 0", {}, "'0' is not a number of workers"),
        ("", {"CASINO_TRUSTED_PROXIES": "127.0.0.1"}, "Add --public-url"),
        (
            "--public-url https://cards.example.test",
            {"CASINO_HSTS": "max-age=60"},
            "name the proxy",
        ),
    ],
)
def test_a_set_up_that_cannot_work_is_refused_with_the_mend(tmp_path, flags, environment, said):
    nowhere = f"127.0.0.1:{free_port()}"
    environment = {
        name: text.replace("//127.0.0.1", f"//{nowhere}") for name, text in environment.items()
    }
    house = Server(tmp_path, **{"DATABASE_URL": "", **environment})
    assert said in the_one_line(house.run("serve", "--port", 0, *flags.split()))
    assert not list(tmp_path.glob("*.sqlite3"))


def test_more_workers_than_postgresql_has_connections_for_are_refused(tmp_path, redis_url):
    with footing.own_postgres(max_connections="8") as postgres:
        house = Server(tmp_path, DATABASE_URL=postgres.url(), REDIS_URL=redis_url)
        done = house.run("serve", "--port", 0, "--workers", 2)
    assert "allows 5. Raise its max_connections" in the_one_line(done)


def test_a_taken_metrics_port_is_refused_before_the_password_is_made(tmp_path, server):
    house = Server(tmp_path)
    done = house.run("serve", "--port", 0, "--metrics-port", server.port)
    assert "Give another --metrics-port" in the_one_line(done)
    assert house.sql("SELECT count(*) FROM auth_user") == [(0,)]


def test_workers_that_cannot_start_are_not_tried_for_ever(tmp_path, database_url, redis_url):
    broken = (
        "import os, sys; 'CASINO_WORKER' in os.environ and sys.exit('A broken installation.'); "
        f"sys.path.insert(0, {str(ROOT)!r}); from casino import cli; cli.main()"
    )
    shared = {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
    house = Server(tmp_path, command=(sys.executable, "-c", broken), **shared)
    done = house.run("serve", "--port", 0, "--workers", 2)
    assert done.returncode == 1
    assert done.stderr.startswith("A broken installation.")
    assert done.stderr.endswith("The workers could not start. The cause is above.\n")
