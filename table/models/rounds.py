"""Where play stands at a table, and what its latest commits told the guests."""

from typing import Final

from django.db import models


class Phase(models.TextChoices):
    BETTING = "betting"
    DEALING = "dealing"
    PAYING = "paying"
    SHUFFLING = "shuffling"
    WAITING = "waiting"
    CLOSED = "closed"


BETS_IN_PLAY: Final = (Phase.DEALING,)
"""The phases in which a bet is closed, and has yet to be settled."""
HAND_OPEN: Final = (Phase.BETTING, *BETS_IN_PLAY)
CARDS_OUT: Final = (Phase.DEALING, Phase.PAYING)


class Step(models.TextChoices):
    """What the crew does next, when its time comes."""

    DRAW = "draw"
    OFFER = "offer"
    TURN = "turn"
    PLAYER_RULE = "player_rule"
    BANKER_RULE = "banker_rule"
    SETTLE = "settle"
    FINISH = "finish"
    OFFER_CUT = "offer_cut"
    CUT = "cut"
    BURN = "burn"
    BURNED = "burned"


class Round(models.Model):
    """The one row of a table that every step changes. It holds places in the shoe, not cards."""

    table = models.OneToOneField("Table", models.PROTECT, primary_key=True, related_name="round")
    version = models.PositiveBigIntegerField(default=0, help_text="Counts events.")
    revision = models.PositiveBigIntegerField(default=0, help_text="Counts commits.")
    standings_mark = models.PositiveBigIntegerField(
        default=0, db_default=0, help_text="Rises with whatever may change the standings."
    )
    hand = models.PositiveIntegerField(default=0)
    withdrawn = models.BooleanField(
        default=False, help_text="The next hand was opened, then taken back untouched."
    )
    terms = models.JSONField()
    phase = models.CharField(max_length=12, choices=Phase)
    calls = models.JSONField(default=list, help_text="What the Stickperson said last.")
    watchers = models.PositiveIntegerField(default=0)
    queue = models.JSONField(default=list, help_text="The guests who wait for a seat, in order.")
    queue_joined = models.JSONField(default=dict, help_text="When each of them did, in Unix time.")
    stamps = models.JSONField(default=dict, help_text="Of each guest's latest command.")
    announcement = models.JSONField(null=True, help_text="The host's latest, and when.")
    fault = models.TextField(blank=True, help_text="What last stopped a turn, until one succeeds.")
    tournament = models.ForeignKey("Tournament", models.PROTECT, related_name="+", null=True)
    hands_left = models.PositiveSmallIntegerField(null=True, help_text="With the present one.")

    opened_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    empty_since = models.DateTimeField(null=True, help_text="Only where it will close by itself.")
    step = models.CharField(max_length=12, choices=Step, blank=True)
    step_at = models.DateTimeField(null=True)
    wake_at = models.DateTimeField(null=True, db_index=True, help_text="The earliest deadline.")

    shoe = models.ForeignKey("Shoe", models.PROTECT, related_name="+")
    contributions = models.JSONField(default=list, help_text="Guest and hex, until the cut.")
    new_shoe_wanted = models.BooleanField(default=False)
    position = models.PositiveSmallIntegerField(default=0, help_text="Where this hand starts.")
    drawn = models.PositiveSmallIntegerField(default=0, help_text="This hand's cards on the felt.")
    turned = models.PositiveSmallIntegerField(default=0, help_text="Those of them face up.")
    holder = models.PositiveSmallIntegerField(null=True, help_text="The seat that has the shoe.")
    shoe_moved = models.BooleanField(default=False, help_text="Since bets closed.")

    squeezers = models.JSONField(default=dict, help_text="The guest who has each side's cards.")
    squeezing = models.BooleanField(default=False, help_text="A guest has the next card to turn.")
    lifted = models.BooleanField(default=False, help_text="They have begun to lift it.")

    def __str__(self) -> str:
        return f"hand {self.hand}, {self.phase}"

    @property
    def shown_hand(self) -> int:
        """The last number that guests were given, which never goes down."""
        return self.hand + self.withdrawn


class Commit(models.Model):
    """What one commit has to tell the table's sockets, kept briefly for other processes."""

    table = models.ForeignKey("Table", models.PROTECT, related_name="+", db_index=False)
    revision = models.PositiveBigIntegerField()
    messages = models.TextField(help_text="A JSON array, ready to send; blank once erased.")
    everyone = models.BooleanField(default=False, help_text="All are owed a new snapshot.")
    reseated = models.JSONField(default=list, help_text="Guests who are owed a new snapshot.")
    dismissed = models.JSONField(default=list, help_text="Guests whose sockets must reconnect.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "revision"], name="one_revision")]

    def __str__(self) -> str:
        return f"revision {self.revision}"
