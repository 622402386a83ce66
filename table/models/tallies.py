"""Counts behind the limits that must hold in every process, and across a restart."""

from django.db import models


class Tally(models.Model):
    key = models.CharField(
        max_length=64, primary_key=True, help_text="A keyed hash, so that no address is stored."
    )
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"tally of {self.count}"
