"""Who is at a table. Dropping is not leaving: a guest with no socket is only away."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import Final
from uuid import UUID

from django.db import connection
from django.db.models import Q, QuerySet

from table.models import Guest, Lease, Presence
from table.play.seats import attendance, attendees
from table.play.state import TableState
from table.play.store import rows

LEASE_LASTS: Final = timedelta(seconds=10)
SEEN_WITHIN: Final = timedelta(days=1)

# Every arrival runs these, and a whole house may arrive at once.
RENEW: Final = (
    "INSERT INTO table_lease (id, expires_at) VALUES (%s, %s)"
    " ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at"
)
ARRIVE: Final = (
    "INSERT INTO table_presence (id, lease_id, table_id, guest_id) VALUES (%s, %s, %s, %s)"
    " ON CONFLICT DO NOTHING"
)
WATCHERS: Final = (
    "SELECT count(*) - count(guest_id) + count(DISTINCT guest_id) FROM table_presence"
    " WHERE table_id = %s AND (guest_id IN {seated}) IS NOT TRUE"
)
# And a process that is behind runs this for every batch.
SOCKETS: Final = (
    "SELECT guest_id, id FROM table_presence WHERE table_id = %s AND guest_id IN {guests}"
)
# Every process runs these all day.
HAUNTED: Final = (
    "SELECT DISTINCT table_id FROM table_presence WHERE lease_id IN"
    " (SELECT id FROM table_lease WHERE expires_at <= %s OR expires_at > %s)"
)
SHARED: Final = (
    "SELECT DISTINCT table_id FROM table_presence WHERE table_id IN {tables} AND lease_id <> %s"
)


def renew(lease_id: UUID, now: datetime) -> None:
    rows.run(RENEW, lease_id.hex, connection.ops.adapt_datetimefield_value(now + LEASE_LASTS))


def haunted_tables(now: datetime) -> set[int]:
    """The tables with sockets whose process has died."""
    bounds = map(connection.ops.adapt_datetimefield_value, _in_force(now))
    return {table_id for (table_id,) in rows.select(HAUNTED, *bounds)}


def shared_tables(lease_id: UUID, table_ids: Collection[int]) -> set[int]:
    """Those of them with sockets in any other process."""
    found = rows.select(SHARED.format(tables=rows.among(table_ids)), lease_id.hex)
    return {table_id for (table_id,) in found}


def _in_force(now: datetime) -> tuple[datetime, datetime]:
    """A lease that ends too far ahead was last renewed before the clock was set back."""
    return now, now + 2 * LEASE_LASTS


def _lapsed(now: datetime) -> QuerySet[Lease]:
    after, until = _in_force(now)
    return Lease.objects.exclude(expires_at__gt=after, expires_at__lte=until)


def forget_old_leases(now: datetime) -> None:
    old = Lease.objects.filter(expires_at__lt=now - timedelta(days=1))
    old.exclude(pk__in=Presence.objects.values("lease")).delete()


def note_seen(guests: Iterable[Guest], now: datetime) -> set[int]:
    """Returns those who are still there, and so are safe from `clearing` for days.

    That costs at most a write a day for each.
    """
    there = set()
    for guest in guests:
        if guest.seen_at and guest.seen_at < now - SEEN_WITHIN:
            guest.seen_at = now
            if not Guest.objects.filter(pk=guest.pk).update(seen_at=now):
                continue
        there.add(guest.pk)
    return there


def arrive(table: TableState, lease_id: UUID, sockets: Mapping[UUID, int | None]) -> None:
    """Record newly opened sockets, each with its guest if it has one."""
    renew(lease_id, table.now)
    # A watcher can be cleared away while this process is frozen.
    named = set(filter(None, sockets.values()))
    found = rows.load((Guest,), f"table_guest WHERE id IN {rows.among(named)}") if named else []
    gone = named - note_seen((guest for [guest] in found), table.now)
    table.dismissed |= gone
    for socket, guest_id in sockets.items():
        if guest_id not in gone:
            rows.run(ARRIVE, socket.hex, lease_id.hex, table.row.pk, guest_id)
    for guest_id in set(sockets.values()):
        if stack := table.stack_of(guest_id):
            attendance.come_back(table, stack)


def depart(table: TableState, lease_id: UUID, sockets: Collection[UUID]) -> None:
    """Strike off these closed sockets, and those of any other process that has died."""
    here = Presence.objects.filter(table=table.row)
    lapsed = _lapsed(table.now).exclude(pk=lease_id)
    gone = here.filter(Q(pk__in=sockets) | Q(lease__in=lapsed))
    vouched_until = dict(
        gone.order_by("lease__expires_at").values_list("guest", "lease__expires_at")
    )
    # The guests of a process that died have been waited for already, as long as its lease lasted.
    just_closed = set(here.filter(pk__in=sockets).values_list("guest", flat=True))
    gone.delete()
    attendees.note_leaving(table, [tag for tag in vouched_until if tag])
    people = {stack.guest_id: stack for _, stack in table.seated() if not stack.is_house}
    present = set(here.filter(guest__in=people).values_list("guest", flat=True))
    for guest_id, stack in people.items():
        if guest_id not in present:
            last_seen = min(vouched_until.get(guest_id, table.now), table.now)
            attendance.go_away(table, stack, last_seen, expected=guest_id in just_closed)


def await_page(table: TableState, guest_id: int, *, expected: bool = False) -> None:
    """A guest who was seated from elsewhere is away until their page opens, which it may never."""
    stack = table.stack_of(guest_id)
    if stack and not Presence.objects.filter(table=table.row, guest=guest_id).exists():
        attendance.go_away(table, stack, table.now, expected=expected)


def sockets_of(table: TableState, guest_ids: Collection[int]) -> dict[int | None, set[UUID]]:
    """In any process."""
    sockets: dict[int | None, set[UUID]] = {}
    for guest_id, socket in rows.select(SOCKETS.format(guests=rows.among(guest_ids)), table.row.pk):
        sockets.setdefault(guest_id, set()).add(UUID(str(socket)))
    return sockets


def count_watchers(table: TableState) -> None:
    """Each guest without a seat counts once, and so does each socket without a guest."""
    seated = rows.among(stack.guest_id for stack in table.seats.values())
    [(table.round.watchers,)] = rows.select(WATCHERS.format(seated=seated), table.row.pk)
