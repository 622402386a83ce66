"""A night's tournaments, who is in them, and whom the gallery fancies."""

from datetime import datetime
from typing import Final

from django.db import models

# Third, second and first, and then the awards.
LAST_PODIUM_STEP: Final = 4


class Tournament(models.Model):
    """One round of equal stacks. A final is a second row, which points at the first."""

    night = models.ForeignKey("Night", models.PROTECT, related_name="tournaments")
    hands = models.PositiveSmallIntegerField(help_text="At each table.")
    stack = models.PositiveIntegerField(help_text="The chips that everyone starts with.")
    tables_left = models.PositiveIntegerField(help_text="At none, this round is played.")
    ended = models.BooleanField(default=False, help_text="The tables are back to open play.")
    started_at = models.DateTimeField()
    secret_hands = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="So many of the last hands have secret bets."
    )

    final_seats = models.PositiveSmallIntegerField(null=True, help_text="Null without a final.")
    final_hands = models.PositiveSmallIntegerField(null=True)
    final_table = models.ForeignKey(
        "Table", models.PROTECT, related_name="+", null=True, help_text="Set on both rounds."
    )
    qualifying = models.OneToOneField("self", models.PROTECT, related_name="final", null=True)

    podium_step = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="How much of the podium was shown at `podium_at`."
    )
    podium_at = models.DateTimeField(
        null=True, help_text="When a table last finished, or a host last stepped the podium."
    )
    podium_seconds = models.FloatField(
        null=True, default=0, db_default=0, help_text="From step to step. Null waits for a host."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["night"],
                condition=models.Q(ended=False, qualifying=None),
                name="one_tournament_at_a_time",
            )
        ]

    def __str__(self) -> str:
        return f"tournament {self.pk}"

    @property
    def is_final(self) -> bool:
        return self.qualifying_id is not None

    @property
    def keeps_courses(self) -> bool:
        """Whether its contestants' ties are broken."""
        return self.is_final or self.final_seats is not None

    @property
    def present_round(self) -> "Tournament":
        return self.final if self.final_table_id and not self.is_final else self

    @property
    def awaits_final(self) -> bool:
        """Every table has played its qualifying hands, and the final has yet to be started."""
        return bool(self.final_seats) and not (self.tables_left or self.final_table_id)

    @property
    def finished(self) -> bool:
        return self.present_round.tables_left == 0 and not self.awaits_final

    def podium_shown(self, now: datetime) -> int:
        """How many steps of a finished one the pages have shown."""
        if self.podium_seconds is None:
            return self.podium_step
        if not (self.podium_seconds and self.podium_at):
            return LAST_PODIUM_STEP
        since = max((now - self.podium_at).total_seconds(), 0)
        return min(self.podium_step + int(since / self.podium_seconds), LAST_PODIUM_STEP)


class Contestant(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="contestants", db_index=False
    )
    guest = models.ForeignKey("Guest", models.PROTECT, related_name="entries")
    table = models.ForeignKey("Table", models.PROTECT, related_name="+")
    net = models.BigIntegerField(default=0, help_text="Won less lost and forfeited.")
    course = models.TextField(
        blank=True,
        default="",
        db_default="",
        help_text="Where ties are broken, their net after each hand, each after a space.",
    )
    passed_over = models.BooleanField(
        default=False, db_default=False, help_text="The next in line has their seat in the final."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "guest"], name="one_entry_a_guest")
        ]

    def __str__(self) -> str:
        return f"contestant {self.pk}"


class Guess(models.Model):
    """Whom someone in the gallery expects to win. It stakes nothing."""

    final = models.ForeignKey(Tournament, models.PROTECT, related_name="guesses", db_index=False)
    guest = models.ForeignKey("Guest", models.CASCADE, related_name="guesses")
    pick = models.ForeignKey(Contestant, models.PROTECT, related_name="backers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["final", "guest"], name="one_guess_a_guest")]

    def __str__(self) -> str:
        return f"guess {self.pk}"
