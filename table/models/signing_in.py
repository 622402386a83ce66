"""How a guest is known in more than one browser. Only hashes are stored."""

from typing import Final

from django.db import models

LONGEST_LABEL: Final = 80


class Phrase(models.Model):
    guest = models.OneToOneField("Guest", models.PROTECT, related_name="phrase")
    key = models.CharField(max_length=64, unique=True, editable=False, help_text="Its SHA-256.")
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"phrase {self.pk}"


class Browser(models.Model):
    """One that signed in with a phrase. A guest's first is known by `Guest.key`."""

    guest = models.ForeignKey("Guest", models.PROTECT, related_name="browsers")
    key = models.CharField(
        max_length=64, unique=True, editable=False, help_text="The SHA-256 of its cookie."
    )
    label = models.CharField(
        max_length=LONGEST_LABEL, blank=True, help_text="Its make and its system."
    )
    signed_in_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"browser {self.pk}"
