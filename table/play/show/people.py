"""Guests: what everyone sees of them, and what each alone is told."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from table.models import ChatLine, Guest, Stack
from table.play.public import parts
from table.play.show import likeness
from table.play.show.deadlines import milliseconds
from table.play.show.results import last_played
from table.play.state import StackState, TableState
from table.play.store import rows

# A whole house may ask for snapshots at once, and the ORM would take ten times as long.
STACKS: Final = (
    "table_stack JOIN table_table ON table_id = table_table.id"
    " WHERE (table_id = %s OR night_id = %s) AND guest_id IN"
)
GUESTS: Final = """
    SELECT guest.id, guest.name, guest.portrait, guest.muted OR attendee.muted, wanted.name,
        contestant.id
    FROM table_guest guest
    LEFT JOIN table_claim ON asker_id = guest.id
    LEFT JOIN table_guest wanted ON wanted_id = wanted.id
    LEFT JOIN table_contestant contestant ON contestant.guest_id = guest.id AND tournament_id = %s
    LEFT JOIN table_attendee attendee ON attendee.guest_id = guest.id AND night_id = %s
    WHERE guest.id IN
"""
PURSES: Final = (
    "SELECT guest_id, chips FROM table_purse"
    " WHERE night_id = %s AND table_id IS NULL AND guest_id IN"
)


def portrait(chosen: int | None) -> int | UnsetType:
    return UNSET if chosen is None else chosen


def seat(stack: StackState) -> parts.Seat:
    return parts.Seat(
        seat=stack.seat or 0,
        name=stack.guest.name,
        looks=likeness.looks(stack.guest.name),
        portrait=portrait(stack.guest.portrait),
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


def seat_for_all(table: TableState, stack: StackState) -> parts.Seat:
    if stack.bets and table.secret_bets:
        return replace(seat(stack), bets={}, stack=stack.chips + stack.staked, secret=True)
    return seat(stack)


def secret_seats(table: TableState) -> dict[int, parts.Seat]:
    """By guest, the seats that their owners see differently from everyone else."""
    hidden = [stack for stack in table.seats.values() if stack.bets] if table.secret_bets else []
    return {stack.guest_id: replace(seat(stack), secret=True) for stack in hidden}


def queue(table: TableState) -> list[parts.Waiter]:
    guests = Guest.objects.in_bulk(table.round.queue)
    return [parts.Waiter(tag, guests[tag].name) for tag in table.round.queue]


def chat_line(line: ChatLine) -> parts.ChatLine:
    return parts.ChatLine(
        tag=line.guest_id,
        name=line.guest.name,
        looks=likeness.looks(line.guest.name),
        portrait=portrait(line.guest.portrait),
        seat=line.seat,
        text=line.text,
        reaction=line.reaction or None,
        at=milliseconds(line.at),
    )


def you(table: TableState, guest_ids: Collection[int]) -> dict[int, parts.You]:
    if not guest_ids:
        return {}
    tags = rows.among(guest_ids)
    night = table.row.night_id
    every_stack: list[Stack] = [
        stack for [stack] in rows.load((Stack,), f"{STACKS} {tags}", table.row.pk, night)
    ]
    stacks = {stack.guest_id: stack for stack in every_stack if stack.table_id == table.row.pk}
    played = last_played([stack.pk for stack in stacks.values()])
    told: dict[int, parts.You] = {}
    for tag, name, chosen, muted, claim, entered in rows.select(
        f"{GUESTS} {tags}", table.round.tournament_id, night
    ):
        stack = stacks.get(tag)
        told[tag] = parts.You(
            seat=stack.seat if stack else None,
            tag=tag,
            name=name,
            stack=stack.chips if stack else None,
            has_sat=stack is not None,
            last_played=played.get(stack.pk) if stack else None,
            entered=bool(entered),
            net=stack.net if stack else 0,
            played_ms=played_ms(stack, table.now) if stack else 0,
            muted=bool(muted),
            claim=claim,
            elsewhere=None,
            portrait=portrait(chosen),
        )
    elsewhere = [stack for stack in every_stack if stack.table_id != table.row.pk]
    return _for_the_night(table, told, elsewhere) if night else told


def _for_the_night(
    table: TableState, here: dict[int, parts.You], elsewhere: list[Stack]
) -> dict[int, parts.You]:
    """There is one stack for the night, and one result."""
    told = dict(here)
    for tag, chips in rows.select(f"{PURSES} {rows.among(told)}", table.row.night_id):
        told[tag] = replace(told[tag], stack=chips)
    for other in elsewhere:
        own = told[other.guest_id]
        time = own.played_ms + played_ms(other, table.now)
        has_sat = own.has_sat or table.row.is_private
        own = replace(own, net=own.net + other.net, played_ms=time, has_sat=has_sat)
        if other.seat:
            own = replace(own, stack=other.chips, elsewhere=other.table.slug)
        told[other.guest_id] = own
    return told


def played_ms(stack: Stack | StackState, now: datetime) -> int:
    stretch = now - (stack.playing_since or now)
    return stack.played_ms + max(stretch // timedelta(milliseconds=1), 0)
