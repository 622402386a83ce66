import pytest

from table.books import audit
from table.play import pit
from table.play.pit import nights
from tests.rig.felt import BANKER_WINS
from tests.rig.friends import Friend


@pytest.fixture(autouse=True)
def honest_books(db):
    yield
    assert list(audit.faults()) == []


@pytest.fixture(autouse=True)
def deal(monkeypatch):
    """Sets the cards of every table that opens from now on. Banker wins until it is called."""

    def deal(cards):
        def open_table(row, _, *rest):
            return pit.open_table(row, cards.split(), *rest)

        monkeypatch.setattr(nights, "open_table", open_table)

    deal(BANKER_WINS * 30)
    return deal


@pytest.fixture
def mei():
    return Friend("Mei")


@pytest.fixture
def bo():
    return Friend("Bo")


@pytest.fixture
def ana():
    return Friend("Ana")
