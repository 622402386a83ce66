"""A night: some tables under one link, with one stack for each guest, and its tournaments."""

from django.db import models
from django.urls import reverse

from table.models.codes import night_code
from table.models.rounds import Phase


class Night(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=300)
    code = models.CharField(max_length=8, unique=True, default=night_code, editable=False)
    stack = models.PositiveIntegerField(help_text="The chips that each guest gets for the night.")
    opened_at = models.DateTimeField()
    started_by = models.ForeignKey(
        "Guest", models.PROTECT, related_name="nights_started", null=True, editable=False
    )
    follows = models.ForeignKey(
        "self",
        models.PROTECT,
        related_name="sequels",
        null=True,
        editable=False,
        help_text="The night whose results lead here.",
    )
    club = models.ForeignKey(
        "Club", models.PROTECT, related_name="nights", null=True, editable=False
    )
    season = models.PositiveIntegerField(null=True, editable=False, help_text="Its club's.")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.slug])

    @property
    def is_private(self) -> bool:
        """A guest's night is in no list, and is run by its own hosts."""
        return self.started_by_id is not None

    @property
    def is_open(self) -> bool:
        """It seats guests."""
        return self.tables.filter(closed=False).exists()

    @property
    def is_over(self) -> bool:
        """It is closed, and its last hands have been settled."""
        return not self.tables.exclude(round__phase=Phase.CLOSED).exists()


class Attendee(models.Model):
    """What a guest is at one private night. Whoever has no row is a plain guest."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="attendees", db_index=False)
    guest = models.ForeignKey("Guest", models.PROTECT, related_name="attendances")
    host = models.BooleanField(default=False)
    muted = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    seen_at = models.DateTimeField(null=True, help_text="A host's last order, or last leaving.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "guest"], name="one_attendee")]

    def __str__(self) -> str:
        return f"attendee {self.pk}"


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
