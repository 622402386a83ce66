"""A night: some tables under one link, with one stack for each guest."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy

from table.models.codes import night_code
from table.models.rounds import Phase
from table.models.tournaments import Tournament


class Felt(models.TextChoices):
    GREEN = "green", gettext_lazy("Green")
    BLUE = "blue", gettext_lazy("Blue")
    TEAL = "teal", gettext_lazy("Teal")
    PURPLE = "purple", gettext_lazy("Purple")
    WINE = "wine", gettext_lazy("Wine")
    CHARCOAL = "charcoal", gettext_lazy("Charcoal")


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
    felt = models.CharField(max_length=12, choices=Felt, default="green", db_default="green")
    logo_digest = models.CharField(
        max_length=16, blank=True, default="", db_default="", editable=False
    )
    pinned = models.ForeignKey(
        "Table",
        models.PROTECT,
        related_name="+",
        null=True,
        editable=False,
        help_text="The table that its TV stays on.",
    )
    rehearsal = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="House guests play the whole evening, and count in its standings.",
    )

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

    @property
    def logo_url(self) -> str:
        return reverse("logo", args=[self.slug, self.logo_digest]) if self.logo_digest else ""

    @property
    def contests(self) -> models.QuerySet[Tournament]:
        """Its tournaments in order, each once: a final is part of the one that led to it."""
        held = self.tournaments.filter(qualifying=None).order_by("pk")
        return held.select_related("final", "final_table")

    def contest_under_way(self) -> Tournament | None:
        return self.contests.filter(ended=False).first()


class Logo(models.Model):
    """Apart from its night's row, which every table reads."""

    night = models.OneToOneField(Night, models.PROTECT, primary_key=True, related_name="+")
    webp = models.BinaryField()

    def __str__(self) -> str:
        return f"logo {self.pk}"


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
