"""The ledger: every move of chips, from one account to another."""

from django.db import models
from django.db.models import F, Q

from table.models.history import History


class Account(models.TextChoices):
    CAGE = "cage", "The cage"
    HOUSE = "house", "The house"
    STACK = "stack", "The guest's stack"
    PURSE = "purse", "The guest's purse for the night"


class Entry(History):
    class Kind(models.TextChoices):
        FIRST_STACK = "first_stack"
        FRESH_STACK = "fresh_stack"
        WIN = "win"
        LOSS = "loss"
        COMMISSION = "commission"
        COMMISSION_BOX = "commission_box"
        GIFT = "gift"
        TAKEN = "taken"
        REVERSAL = "reversal"
        CARRIED_IN = "carried_in"
        CARRIED_OUT = "carried_out"
        HANDED_IN = "handed_in"
        TOURNAMENT_STACK = "tournament_stack"
        FORFEIT = "forfeit"

    stack = models.ForeignKey("Stack", models.PROTECT, related_name="entries")
    kind = models.CharField(max_length=20, choices=Kind)
    source = models.CharField(max_length=10, choices=Account)
    target = models.CharField(max_length=10, choices=Account)
    amount = models.PositiveBigIntegerField()
    wager = models.ForeignKey(
        "Wager", models.PROTECT, related_name="entries", null=True, db_index=False
    )
    action = models.ForeignKey("Action", models.PROTECT, related_name="entries", null=True)
    tournament = models.ForeignKey("Tournament", models.PROTECT, related_name="+", null=True)
    at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name = "ledger entry"
        verbose_name_plural = "ledger"
        constraints = [
            models.CheckConstraint(
                condition=Q(amount__gt=0) & ~Q(source=F("target")), name="an_entry_moves_chips"
            ),
            models.UniqueConstraint(fields=["wager", "kind"], name="a_wager_is_posted_once"),
        ]

    def __str__(self) -> str:
        return f"entry {self.pk}"
