"""Guests: what everyone sees of them, and what each alone is told."""

from collections.abc import Collection
from datetime import datetime, timedelta

from msgspec.structs import replace

from table.models import ChatLine, Claim, Contestant, Guest, Purse, Stack
from table.play.public import parts
from table.play.show import likeness
from table.play.show.deadlines import milliseconds
from table.play.show.results import last_played
from table.play.state import StackState, TableState


def seat(stack: StackState) -> parts.Seat:
    return parts.Seat(
        seat=stack.seat or 0,
        name=stack.guest.name,
        looks=likeness.looks(stack.guest.name),
        tag=stack.guest_id,
        house=stack.guest.style or None,
        stack=stack.chips,
        owed=stack.owed,
        bets=stack.bets.copy(),
        ready=stack.ready,
        away=stack.away,
        expected=stack.expected,
        stands_at=milliseconds(stack.stands_at),
        sitting_out=stack.sitting_out,
        leaving=stack.leaving,
        squeezes=stack.squeezes,
    )


def queue(table: TableState) -> list[parts.Waiter]:
    guests = Guest.objects.in_bulk(table.round.queue)
    return [parts.Waiter(tag, guests[tag].name) for tag in table.round.queue]


def chat_line(line: ChatLine) -> parts.ChatLine:
    return parts.ChatLine(
        tag=line.guest_id,
        name=line.guest.name,
        looks=likeness.looks(line.guest.name),
        seat=line.seat,
        text=line.text,
        reaction=line.reaction or None,
        at=milliseconds(line.at),
    )


def you(table: TableState, guest_ids: Collection[int]) -> dict[int, parts.You]:
    stacks = {s.guest_id: s for s in Stack.objects.filter(table=table.row, guest__in=guest_ids)}
    claims = dict(Claim.objects.filter(asker__in=guest_ids).values_list("asker", "wanted__name"))
    entered: set[int] = set()
    if tournament := table.round.tournament_id:
        contestants = Contestant.objects.filter(tournament=tournament, guest__in=guest_ids)
        entered = set(contestants.values_list("guest", flat=True))
    played = last_played(stacks.values())
    told: dict[int, parts.You] = {}
    for guest in Guest.objects.filter(pk__in=guest_ids):
        stack = stacks.get(guest.pk)
        told[guest.pk] = parts.You(
            seat=stack.seat if stack else None,
            tag=guest.pk,
            name=guest.name,
            stack=stack.chips if stack else None,
            has_sat=stack is not None,
            last_played=played.get(stack.pk) if stack else None,
            entered=guest.pk in entered,
            net=stack.net if stack else 0,
            played_ms=played_ms(stack, table.now) if stack else 0,
            muted=guest.muted,
            claim=claims.get(guest.pk),
            elsewhere=None,
        )
    return _for_the_night(table, told) if table.row.night_id else told


def _for_the_night(table: TableState, here: dict[int, parts.You]) -> dict[int, parts.You]:
    """There is one stack for the night, and one result."""
    night, told = table.row.night_id, dict(here)
    for purse in Purse.objects.filter(night=night, guest__in=told, table=None):
        told[purse.guest_id] = replace(told[purse.guest_id], stack=purse.chips)
    others = Stack.objects.filter(table__night=night, guest__in=told)
    for other in others.exclude(table=table.row).select_related("table"):
        own = told[other.guest_id]
        time = own.played_ms + played_ms(other, table.now)
        own = replace(own, net=own.net + other.net, played_ms=time)
        if other.seat:
            own = replace(own, stack=other.chips, elsewhere=other.table.slug)
        told[other.guest_id] = own
    return told


def played_ms(stack: Stack | StackState, now: datetime) -> int:
    stretch = now - (stack.playing_since or now)
    return stack.played_ms + max(stretch // timedelta(milliseconds=1), 0)
