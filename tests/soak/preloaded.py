"""All that `casino serve` does before it has a connection, a loop or a lease, done only once."""

import os
import pkgutil
from importlib import import_module

import django
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
django.setup()
MigrationLoader(None)
reverse("admin:index")
for module in pkgutil.walk_packages(import_module("table.live").__path__, "table.live."):
    import_module(module.name)
import_module("table.management.commands.serve")
