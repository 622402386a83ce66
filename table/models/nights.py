"""A night: some tables under one link, with one stack for each guest, and its tournaments."""

from django.db import models
from django.urls import reverse

from table.models.codes import night_code


class Night(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=30)
    code = models.CharField(max_length=8, unique=True, default=night_code, editable=False)
    stack = models.PositiveIntegerField(help_text="The chips that each guest gets for the night.")
    opened_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.slug])


class Purse(models.Model):
    """A guest's chips for a night, while they have no seat.

    Chips go from table to table by way of it, so no transfer ever needs two tables' locks.
    """

    night = models.ForeignKey(Night, models.PROTECT, related_name="purses", db_index=False)
    guest = models.ForeignKey("Guest", models.PROTECT, related_name="purses")
    chips = models.PositiveBigIntegerField(default=0)
    first_stack = models.PositiveIntegerField(
        null=True, help_text="The stack of the table where they first sat, if not the night's."
    )
    table = models.ForeignKey(
        "Table", models.PROTECT, related_name="+", null=True, help_text="Where they are seated."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "guest"], name="one_purse_a_guest")]

    def __str__(self) -> str:
        return f"purse {self.pk}"


class Tournament(models.Model):
    night = models.ForeignKey(Night, models.PROTECT, related_name="tournaments")
    hands = models.PositiveSmallIntegerField(help_text="At each table.")
    stack = models.PositiveIntegerField(help_text="The chips that everyone starts with.")
    tables_left = models.PositiveIntegerField(help_text="At none, the podium is set.")
    ended = models.BooleanField(default=False, help_text="The tables are back to open play.")
    started_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["night"], condition=models.Q(ended=False), name="one_tournament_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"tournament {self.pk}"

    @property
    def finished(self) -> bool:
        return self.tables_left == 0


class Contestant(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="contestants", db_index=False
    )
    guest = models.ForeignKey("Guest", models.PROTECT, related_name="entries")
    table = models.ForeignKey("Table", models.PROTECT, related_name="+")
    net = models.BigIntegerField(default=0, help_text="Won less lost and forfeited.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "guest"], name="one_entry_a_guest")
        ]

    def __str__(self) -> str:
        return f"contestant {self.pk}"
