import pytest
from django.contrib.auth.models import User

from table.models import Table
from table.play import pit
from table.play.house import guests
from tests.rig.wires import Wire, in_a_house


@pytest.fixture
def east(transactional_db):
    return pit.open_table(Table(slug="east", pace=0, betting_seconds=600))


@pytest.fixture
def seated(east):
    """The secret of a guest who took a seat by way of another process."""
    secret = guests.welcome("Mei")[1]

    async def sit(house):
        await (await Wire(house, "east", secret)).ask("sit", seat=1)

    in_a_house(sit)
    return secret


@pytest.fixture
def host(transactional_db, client):
    """The cookie of a host who is signed in."""
    user = User.objects.create_superuser("host")
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return f"sessionid={client.cookies['sessionid'].value}"
