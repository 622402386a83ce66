"""One secret key and one mark for all of a house's processes, on however many machines."""

import secrets

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac

from table.models import HouseKey


def agree() -> None:
    """Processes on SQLite share the data folder, and so its key. PostgreSQL keeps one for all."""
    if connection.vendor == "postgresql":
        fresh = {"secret": secrets.token_urlsafe(48)}
        settings.SECRET_KEY = HouseKey.objects.get_or_create(pk=1, defaults=fresh)[0].secret
    # A restored copy has our key, but is another house.
    house = salted_hmac("relay", _database()).hexdigest()
    settings.HOUSE_MARK = house[-8:]
    if redis := settings.CHANNEL_LAYERS["default"].get("CONFIG"):
        # Redis has one set of channels for all its databases.
        redis["prefix"] = f"casino:{house[:16]}:"


def _database() -> str:
    """The same however it is reached, and different for a dump that is restored anywhere else."""
    if connection.vendor != "postgresql":
        return str(connection.settings_dict["NAME"])
    with connection.cursor() as cursor:
        cursor.execute("SELECT system_identifier, current_database() FROM pg_control_system()")
        return str(cursor.fetchone())
