import pytest


@pytest.fixture(scope="module")
def shared(server):
    """A table for the tests of one module that deal no hand at it."""
    return server.open_table()


@pytest.fixture(autouse=True)
def _quiet_log(server):
    logged = len(server.output)
    yield
    assert "Traceback" not in server.output[logged:], server.output[logged:]


@pytest.fixture
def change_table(server):
    """As a host would, from another process."""

    def change_table(slug, **settings):
        done = server.run(
            "shell",
            "-c",
            "from table.models import Table; from table.play import pit; "
            f"pit.change_table(Table.objects.get(slug={slug!r}).pk, {settings!r})",
        )
        assert done.returncode == 0, done.stderr

    return change_table
