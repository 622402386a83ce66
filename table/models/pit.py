"""The log of what hosts have done, and what guests are asking of them."""

from django.db import models

from table.models.history import History


class Action(History):
    """It refers to guests by number. Only what the host typed may hold a name."""

    class Kind(models.TextChoices):
        OPEN_TABLE = "open_table"
        CHANGE_TABLE = "change_table"
        PAUSE = "pause"
        RESUME = "resume"
        ANNOUNCE = "announce"
        NEW_SHOE = "new_shoe"
        VOID = "void"
        REVERSE = "reverse"
        GIVE = "give"
        TAKE = "take"
        RENAME = "rename"
        MUTE = "mute"
        UNMUTE = "unmute"
        STAND_UP = "stand_up"
        BAN = "ban"
        UNBAN = "unban"
        RETURN_SEAT = "return_seat"
        DECLINE_CLAIM = "decline_claim"
        ERASE = "erase"
        START_NIGHT = "start_night"
        START_TOURNAMENT = "start_tournament"
        STOP_TOURNAMENT = "stop_tournament"
        END_TOURNAMENT = "end_tournament"
        START_FINAL = "start_final"
        SKIP_FINAL = "skip_final"
        REPLACE_FINALIST = "replace_finalist"
        DIRECT_TV = "direct_tv", "Direct the TV"
        CHANGE_NIGHT = "change_night"
        CO_HOST = "co_host"
        TAKE_OVER = "take_over"
        REMOVE = "remove"
        READMIT = "readmit"
        HAND_OVER = "hand_over"
        FOUND_CLUB = "found_club"
        CHANGE_CLUB = "change_club"
        NEW_SEASON = "new_season"

    key = models.UUIDField(help_text="One use: a form that is sent twice acts once.", unique=True)
    at = models.DateTimeField()
    by = models.CharField(max_length=150, help_text="As text, so that it outlives the account.")
    kind = models.CharField(max_length=20, choices=Kind)
    reason = models.TextField(blank=True)
    detail = models.TextField(blank=True)
    night = models.ForeignKey("Night", models.PROTECT, related_name="actions", null=True)
    club = models.ForeignKey("Club", models.PROTECT, related_name="actions", null=True)
    table = models.ForeignKey("Table", models.PROTECT, related_name="actions", null=True)
    guest = models.ForeignKey("Guest", models.PROTECT, related_name="actions", null=True)
    reversed_hand = models.OneToOneField("Hand", models.PROTECT, related_name="reversal", null=True)

    class Meta:
        verbose_name = "pit action"
        verbose_name_plural = "pit log"

    def __str__(self) -> str:
        return f"action {self.pk}"

    def redact(self, reason: str) -> None:
        """The one change that history allows here: an erased guest's name leaves the reason."""
        Action._base_manager.filter(pk=self.pk).update(reason=reason)
        self.reason = reason


class Mention(models.Model):
    """A guest whom an action concerns, and their name at the time. It goes when they are erased."""

    action = models.ForeignKey(Action, models.PROTECT, related_name="mentions")
    guest = models.ForeignKey("Guest", models.PROTECT, related_name="mentions")
    name = models.CharField(max_length=120)

    def __str__(self) -> str:
        return f"mention {self.pk}"


class Claim(models.Model):
    """Someone in a new browser says that they are an earlier guest, and waits for the host."""

    asker = models.OneToOneField("Guest", models.CASCADE, related_name="claim")
    wanted = models.ForeignKey("Guest", models.CASCADE, related_name="+")
    table = models.ForeignKey("Table", models.PROTECT, related_name="claims")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"claim {self.pk}"
