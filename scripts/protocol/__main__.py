"""Writes the protocol's JSON Schema and the browser's types, from the server's: `make protocol`."""

from pathlib import Path

import django
from django.conf import settings

# The types' modules import the models. The site's own settings would make a data folder.
settings.configure(INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "table"])
django.setup()

from scripts.protocol.files import generated  # noqa: E402

for name, text in generated().items():
    (Path(__file__).parents[2] / name).write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {name}.")
