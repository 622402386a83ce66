"""What guests say at a table."""

from django.db import models


class ChatLine(models.Model):
    table = models.ForeignKey("Table", models.PROTECT, related_name="chat")
    guest = models.ForeignKey("Guest", models.CASCADE, related_name="chat")
    seat = models.PositiveSmallIntegerField(null=True)
    text = models.TextField(blank=True)
    reaction = models.CharField(max_length=20, blank=True)
    at = models.DateTimeField(db_index=True)
    key = models.UUIDField(null=True, help_text="Of its sender's choosing, to say it only once.")

    def __str__(self) -> str:
        return f"line {self.pk}"
