"""What the commands that use the database have in common."""

from django.core.checks import Tags
from django.core.management import BaseCommand


class HouseCommand(BaseCommand):
    # From Django 6.1 the models' checks connect, and so make an empty SQLite file, before the
    # command can see that there is none.
    requires_system_checks = [Tags.urls]
