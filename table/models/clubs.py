"""A club: a lasting link for a group, whose nights add up to seasons."""

from django.db import models
from django.urls import reverse

from table.models.codes import private_slug


class Club(models.Model):
    """Its members are its hosts, and whoever has sat at one of its nights."""

    slug = models.SlugField(unique=True, default=private_slug, editable=False)
    name = models.CharField(max_length=300)
    season = models.PositiveIntegerField(default=1)
    closed = models.BooleanField(default=False, help_text="By the operator.")
    founded_by = models.ForeignKey("Guest", models.PROTECT, related_name="clubs_founded")
    founded_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])


class ClubHost(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="hosts", db_index=False)
    guest = models.ForeignKey("Guest", models.PROTECT, related_name="clubs_hosted")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "guest"], name="one_club_host")]

    def __str__(self) -> str:
        return f"club host {self.pk}"
