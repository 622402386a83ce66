import pytest


@pytest.fixture(scope="module")
def shared(server):
    """A table for the tests of one module that deal no hand at it."""
    return server.open_table()


@pytest.fixture(autouse=True)
def _quiet_log(request):
    if "server" not in request.fixturenames:
        yield
        return
    server = request.getfixturevalue("server")
    logged = len(server.output)
    yield
    assert "Traceback" not in server.output[logged:], server.output[logged:]


@pytest.fixture
def as_host(server):
    """Runs a line of Python in another process, with the pit at hand, and returns its output."""

    def as_host(line, at=server):
        imports = (
            "from table.models import *; from table.play import pit; "
            "from table.play.pit import nights, people; order = pit.Order('boss', 'a reason')"
        )
        done = at.run("shell", "-v0", "-c", f"{imports}; {line}")
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return as_host


@pytest.fixture
def change_table(as_host):
    def change_table(slug, **settings):
        as_host(f"pit.change_table(Table.objects.get(slug={slug!r}).pk, {settings!r})")

    return change_table
