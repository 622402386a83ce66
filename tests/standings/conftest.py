import json
from dataclasses import dataclass
from http.client import HTTPConnection

import pytest

from tests.rig.felt import BANKER_WINS
from tests.rig.host import Host


@pytest.fixture(scope="package")
def host(server):
    """In another process, of which the server is told nothing."""
    with Host(server) as host:
        yield host


@dataclass
class Gala:
    """A night of two tables at which Banker always wins."""

    slug: str
    tables: list[str]
    port: int

    def get(self, path=None, method="GET", **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path or f"/api/nights/{self.slug}/standings", headers=named)
        answer = connection.getresponse()
        body = answer.read()
        connection.close()
        return answer.status, {name.lower(): value for name, value in answer.getheaders()}, body

    @property
    def nets(self):
        return {row["name"]: row["net"] for row in json.loads(self.get()[2])["standings"]}


@pytest.fixture
def gala(server, host):
    slug = host.night()
    settings = {"night": slug, "pace": 0, "betting_seconds": 600}
    return Gala(slug, [host.open(BANKER_WINS * 20, **settings) for _ in range(2)], server.port)
