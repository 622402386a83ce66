import pytest
from django.db import IntegrityError

from table.models import Entry, Hand, Shoe, Stack, Wager
from table.models.history import HistoryIsReadOnly
from tests.rig.felt import BANKER_WINS, Felt


@pytest.fixture
def mei():
    """In seat 1 beside a guest in seat 2, having won 100 on Banker and lost 10 on Tie."""
    felt = Felt(BANKER_WINS * 2, pace=0)
    mei, ana = felt.seat(1, 2)
    mei.bet(banker=100, tie=10)
    felt.play(mei, ana)
    return mei


def test_every_chip_that_moves_has_its_entry(mei):
    assert list(
        mei.stack.entries.order_by("id").values_list("kind", "source", "target", "amount")
    ) == [
        ("first_stack", "cage", "stack", 100_000),
        ("win", "house", "stack", 10_000),
        ("commission", "stack", "house", 500),
        ("loss", "stack", "house", 1000),
    ]
    assert mei.chips == 1085


@pytest.mark.parametrize("change", [{"chips": -1}, {"seat": 2}, {"seat": 4}])
def test_the_database_forbids_a_negative_stack_and_a_shared_or_missing_seat(mei, change):
    with pytest.raises(IntegrityError):
        Stack.objects.filter(guest=mei.guest).update(**change)


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Stack, {"seat": 9}),
        (Shoe, {}),
        (Hand, {}),
        (Wager, {}),
        (Entry, {}),
        (Entry, {"wager_id": None, "amount": 0}),
        (Entry, {"wager_id": None, "source": "house", "target": "house"}),
    ],
)
def test_the_database_forbids_a_second_seat_a_second_record_and_an_empty_entry(mei, model, change):
    fields = model.objects.values().latest("id") | {"id": None} | change
    with pytest.raises(IntegrityError):
        model.objects.create(**fields)


@pytest.mark.parametrize("model", [Shoe, Hand, Wager, Entry])
def test_history_is_never_changed_or_deleted(mei, model):
    row, rows = model.objects.first(), model.objects.all()
    for change in (row.save, row.delete, rows.delete, lambda: rows.update(id=0)):
        with pytest.raises(HistoryIsReadOnly):
            change()
