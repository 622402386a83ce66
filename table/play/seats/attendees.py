"""What a private night has against a guest, and who hosts it. Other tables cost no query here."""

from collections.abc import Collection

from django.db.models import QuerySet

from table.models import Attendee, Guest
from table.play.refusals import Banned, Muted
from table.play.state import TableState


def require_welcome(table: TableState, guest: Guest) -> None:
    if guest.banned or _at(table).filter(guest=guest, removed=True).exists():
        raise Banned


def require_voice(table: TableState, guest: Guest) -> None:
    require_welcome(table, guest)
    if guest.muted or _at(table).filter(guest=guest, muted=True).exists():
        raise Muted


def removed_among(table: TableState, tags: Collection[int]) -> list[int]:
    return list(_at(table).filter(guest__in=tags, removed=True).values_list("guest", flat=True))


def hosts(table: TableState) -> list[int]:
    return list(_at(table).filter(host=True).values_list("guest", flat=True))


def note_leaving(table: TableState, tags: Collection[int]) -> None:
    """A host's absence is counted from here."""
    _at(table).filter(guest__in=tags, host=True).update(seen_at=table.now)


def _at(table: TableState) -> QuerySet[Attendee]:
    row = table.row
    return (
        Attendee.objects.filter(night=row.night_id) if row.is_private else Attendee.objects.none()
    )
