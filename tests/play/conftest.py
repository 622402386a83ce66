import pytest


@pytest.fixture(autouse=True)
def _database(db):
    """Every test here plays at a stored table."""
