import pytest
from django.db import transaction

from tests.fairness import shoes


@pytest.fixture(scope="package")
def eventful(django_db_setup, django_db_blocker):
    """A short shoe with some of everything, that the host ended: its record and its messages."""
    with django_db_blocker.unblock(), transaction.atomic():
        felt = shoes.eventful()
        felt.new_shoe()
        record = felt.record()
        transaction.set_rollback(True)
    return record, felt.heard
