"""Guests: what everyone sees of them, and what each alone is told."""

from collections.abc import Collection
from datetime import datetime, timedelta

from table.models import ChatLine, Claim, Contestant, Guest, Purse, Stack
from table.play import likeness
from table.play.locked import LockedTable, Message
from table.play.public.deadlines import milliseconds
from table.play.public.results import last_played


def seat(stack: Stack) -> Message:
    return {
        "seat": stack.seat,
        **likeness.named(stack.guest.name),
        "tag": stack.guest_id,
        "house": stack.guest.style or None,
        "stack": stack.chips,
        "owed": stack.owed,
        "bets": stack.bets,
        "ready": stack.ready,
        "away": stack.away,
        "expected": stack.expected,
        "stands_at": milliseconds(stack.stands_at),
        "sitting_out": stack.sitting_out,
        "leaving": stack.leaving,
        "squeezes": stack.squeezes,
    }


def queue(table: LockedTable) -> list[Message]:
    guests = Guest.objects.in_bulk(table.round.queue)
    return [{"tag": tag, "name": guests[tag].name} for tag in table.round.queue]


def chat_line(line: ChatLine) -> Message:
    return {
        "tag": line.guest_id,
        **likeness.named(line.guest.name),
        "seat": line.seat,
        "text": line.text,
        "reaction": line.reaction or None,
        "at": milliseconds(line.at),
    }


def you(table: LockedTable, guest_ids: Collection[int]) -> dict[int, Message]:
    """What each of these guests alone is told. The table must have been saved."""
    stacks = {s.guest_id: s for s in Stack.objects.filter(table=table.row, guest__in=guest_ids)}
    claims = dict(Claim.objects.filter(asker__in=guest_ids).values_list("asker", "wanted__name"))
    entered: set[int] = set()
    if tournament := table.round.tournament_id:
        contestants = Contestant.objects.filter(tournament=tournament, guest__in=guest_ids)
        entered = set(contestants.values_list("guest", flat=True))
    played = last_played(stacks.values())
    told: dict[int, Message] = {}
    for guest in Guest.objects.filter(pk__in=guest_ids):
        stack = stacks.get(guest.pk)
        told[guest.pk] = {
            "seat": stack and stack.seat,
            "tag": guest.pk,
            "name": guest.name,
            "stack": stack and stack.chips,
            "has_sat": stack is not None,
            "last_played": stack and played.get(stack.pk),
            "entered": guest.pk in entered,
            "net": stack.net if stack else 0,
            "played_ms": played_ms(stack, table.now) if stack else 0,
            "muted": guest.muted,
            "claim": claims.get(guest.pk),
            "elsewhere": None,
        }
    if night := table.row.night_id:
        # There is one stack for the night, and one result.
        for purse in Purse.objects.filter(night=night, guest__in=guest_ids, table=None):
            told[purse.guest_id]["stack"] = purse.chips
        others = Stack.objects.filter(table__night=night, guest__in=guest_ids)
        for other in others.exclude(table=table.row).select_related("table"):
            own = told[other.guest_id]
            own["net"] += other.net
            own["played_ms"] += played_ms(other, table.now)
            if other.seat:
                own["stack"], own["elsewhere"] = other.chips, other.table.slug
    return told


def played_ms(stack: Stack, now: datetime) -> int:
    stretch = now - (stack.playing_since or now)
    return stack.played_ms + max(stretch // timedelta(milliseconds=1), 0)
