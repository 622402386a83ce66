"""All that a host's sheet shows. It only reads, and has nothing that depends on a card or a bet."""

from collections import Counter
from datetime import datetime
from typing import Any, Final

from table.books.evenings import programme
from table.models import Attendee, Claim, Guest, Night, Presence, Stack
from table.play.hosting import choices, roles
from table.play.pit import plans
from table.rules.amounts import CHIP

GUESTS_SHOWN: Final = 600
REQUESTS_SHOWN: Final = 20


def for_guest(night: Night, guest: Guest, now: datetime) -> dict[str, Any]:
    if not roles.hosts_night(night, guest):
        return {"host": False, "may_take_over": roles.heir(night, now) == guest.pk}
    tables = list(night.tables.select_related("round").order_by("pk"))
    open_ = [table for table in tables if not table.closed]
    here = set(Presence.objects.filter(table__night=night).values_list("guest", flat=True))
    latest, heads = (open_ or tables)[-1], night.purses.exclude(table=None).count()
    return {
        "host": True,
        "title": night.name,
        "tables": len(open_),
        "paused": any(table.round.paused_at for table in open_),
        "locked": any(table.locked for table in open_),
        "waiting": sum(len(table.round.queue) for table in open_),
        "settings": choices.of_table(latest) | {"felt": night.felt},
        "screens": [
            {"slug": row.slug, "name": str(row), "pinned": row.pk == night.pinned_id}
            for row in open_
        ],
        "plans": [
            plan._asdict() | {"stack": plan.stack * CHIP} for plan in plans.plans(latest, heads)
        ],
        "tournament": _tournament(night, here, now),
        "requests": _requests(night, here),
        "guests": _guests(night, here),
    }


def _tournament(night: Night, here: set[int], now: datetime) -> dict[str, Any] | None:
    if not (event := night.contest_under_way()):
        return None
    found = programme.of(event, now)
    finalists = [
        {"tag": row.tag, "name": row.name, "portrait": row.portrait, "house": row.house}
        | {"here": row.tag in here or bool(row.house), "replaced": not row.finalist}
        for row in (found.finalists if found.act == "interval" else [])
    ]
    return {
        "hands": event.hands,
        "finished": event.finished,
        "act": found.act,
        "next_place": found.next_place,
        "finalists": finalists,
    }


def _requests(night: Night, here: set[int]) -> list[dict[str, Any]]:
    """Oldest first, so that a new one never slides under the host's thumb."""
    claims = Claim.objects.filter(table__night=night).select_related("asker", "wanted")
    return [
        {**_named(claim.asker), "wants": _named(claim.wanted) | {"here": claim.wanted_id in here}}
        for claim in claims.order_by("at", "pk")[:REQUESTS_SHOWN]
    ]


def _guests(night: Night, here: set[int]) -> list[dict[str, Any]]:
    chips = Counter(dict(night.purses.values_list("guest", "chips")))
    tables = {}
    for stack in Stack.objects.filter(table__night=night, seat__isnull=False).select_related(
        "table"
    ):
        # With their bets, which may be secret.
        chips[stack.guest_id] += stack.chips + stack.staked
        tables[stack.guest_id] = str(stack.table)
    attendees = {one.guest_id: one for one in night.attendees.all()}
    rows = []
    for guest in roles.comers(night).order_by("pk")[:GUESTS_SHOWN]:
        attendee = attendees.get(guest.pk) or Attendee()
        rows.append(
            _named(guest)
            | {
                "table": tables.get(guest.pk),
                "chips": chips.get(guest.pk),
                "here": guest.pk in here,
            }
            | {"host": attendee.host, "muted": attendee.muted, "removed": attendee.removed}
        )
    return rows


def _named(guest: Guest) -> dict[str, Any]:
    return {"tag": guest.pk, "name": guest.name, "portrait": guest.portrait}
