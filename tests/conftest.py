import pytest
from hypothesis import settings

from tests.rig.client import Client, guest_cookie
from tests.rig.server import Server

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for the whole run. Each test opens a table of its own."""
    with Server(tmp_path_factory.mktemp("house"), CASINO_JOIN_RATE="0") as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def join(server):
    """Opens sockets: with a `name` as a new guest, with a `cookie` as an old one, else to watch."""
    clients = []

    def join(slug, name=None, *, seat=None, cookie=None, at=server, **headers):
        client = Client(at, slug, guest_cookie(at, name) if name else cookie, **headers)
        clients.append(client)
        if seat:
            client.do("sit", seat=seat)
        return client

    yield join
    for client in clients:
        client.close()
