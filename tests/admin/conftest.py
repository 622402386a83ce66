import pytest
from django.contrib.auth.models import User

from tests.books.evening import play_an_evening


@pytest.fixture
def host(client, db):
    """A browser logged in to admin, with every permission."""
    client.force_login(User.objects.create(username="host", is_staff=True, is_superuser=True))
    return client


@pytest.fixture
def evening(db, scene):
    return scene(play_an_evening)
