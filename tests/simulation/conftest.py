import pytest


@pytest.fixture(autouse=True)
def _own_database(django_db_blocker):
    """Each evening has a database of its own, in memory."""
    with django_db_blocker.unblock():
        yield
