"""Who has a socket open at which table, held on a lease so that a crash leaves no ghosts."""

from django.db import models


class Lease(models.Model):
    """One server process's word that its sockets are still open."""

    id = models.UUIDField(primary_key=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"lease {self.id}"


class Presence(models.Model):
    """One open socket."""

    id = models.UUIDField(primary_key=True)
    lease = models.ForeignKey(Lease, models.PROTECT, related_name="+")
    table = models.ForeignKey("Table", models.PROTECT, related_name="+")
    guest = models.ForeignKey("Guest", models.CASCADE, related_name="+", null=True)

    def __str__(self) -> str:
        return f"socket {self.id}"
