"""Sitting down, moving and standing up."""

from datetime import datetime

from table.models import Entry, Guest, Phase, Purse
from table.play import show
from table.play.chips import ledger, purses, tournament_stacks
from table.play.public import events, parts
from table.play.refusals import BetsClosed, NoSuchSeat, SeatTaken
from table.play.seats import admission, attendees, holder
from table.play.show import announce
from table.play.state import StackState, TableState
from table.play.store import loading
from table.rules.amounts import CHIP
from table.rules.seats import SEATS


def free_seats(table: TableState) -> list[int]:
    return [seat for seat in SEATS if seat not in table.seats]


def best_free_seats(table: TableState) -> list[int]:
    """From the middle of the table outwards, where the view is best."""
    return sorted(free_seats(table), key=lambda seat: abs(SEATS.index(seat) - 4.5))


def sit(table: TableState, guest: Guest, seat: int) -> None:
    if seat not in SEATS:
        raise NoSuchSeat
    if table.round.phase == Phase.CLOSED:
        raise BetsClosed
    stack, occupant = table.stack_of(guest.pk), table.seats.get(seat)
    if stack and stack.leaving:
        attendees.require_welcome(table, guest)
    if stack and stack is occupant:
        stay(table, stack)
        return
    if occupant and not _can_make_way(table, occupant):
        raise SeatTaken(seat=seat)
    if stack and table.bets_in_play(stack):
        raise BetsClosed
    purse = None if stack else admission.admit(table, guest)
    if occupant:
        _make_way(table, occupant)
    if stack:
        _move(table, stack, seat)
    else:
        _seat(table, guest, seat, purse)


def call_to_final(table: TableState, guest: Guest) -> None:
    """No lock keeps a finalist out. They must have no seat elsewhere."""
    if not table.stack_of(guest.pk):
        _seat(table, guest, best_free_seats(table)[0], purses.locked(table, guest))


def leave(table: TableState, stack: StackState, reason: parts.Reason = "left") -> None:
    if not table.bets_in_play(stack):
        _stand_up(table, stack, reason)
    elif not stack.leaving:
        stack.leaving = True
        announce.seat(table, stack)


def stay(table: TableState, stack: StackState) -> None:
    if stack.leaving or stack.stands_at:
        stack.leaving, stack.stands_at = False, None
        announce.seat(table, stack)


def see_leavers_off(table: TableState) -> None:
    """Their bets are off the layout."""
    for _, stack in table.seated():
        if stack.leaving:
            leave(table, stack)


def dismiss_company(table: TableState) -> None:
    for _, stack in table.seated():
        if stack.is_house and not table.rehearsing:
            leave(table, stack)


def _seat(table: TableState, guest: Guest, seat: int, purse: Purse | None) -> None:
    stack, first_visit = loading.stack(table, guest)
    if purse:
        purses.sit_with(table, stack, purse)
    elif first_visit:
        ledger.move(table, stack, Entry.Kind.FIRST_STACK, table.row.stack * CHIP)
    if table.in_tournament:
        tournament_stacks.enter(table, stack)
    # Someone who sits after bets have closed had no chance to play that hand.
    stack.acted = table.round.phase != Phase.BETTING
    stack.idle_since = table.now
    keep_time(stack, table.now, playing=True)
    _occupy(table, stack, seat)
    if table.round.holder is None:
        table.round.shoe_moved = True
        holder.give(table, seat)


def _move(table: TableState, stack: StackState, seat: int) -> None:
    with_shoe = stack is holder.of(table)
    _vacate(table, stack, "moved")
    _occupy(table, stack, seat)
    if with_shoe:
        holder.give(table, seat)


def _stand_up(table: TableState, stack: StackState, reason: parts.Reason) -> None:
    with_shoe = stack is holder.of(table)
    stack.take_back_bets()
    ledger.collect_box(table, stack)
    if table.in_tournament:
        tournament_stacks.withdraw(table, stack)
    purses.leave_with(table, stack)
    stack.ready = stack.passed = stack.sitting_out = stack.leaving = stack.expected = False
    stack.idle_hands, stack.away_since, stack.stands_at = 0, None, None
    keep_time(stack, table.now, playing=False)
    _vacate(table, stack, reason)
    if with_shoe:
        holder.move_on(table)
    if not stack.is_house and all(other.is_house for other in table.seats.values()):
        dismiss_company(table)


def _occupy(table: TableState, stack: StackState, seat: int) -> None:
    stack.seat = seat
    table.seats = dict(sorted({**table.seats, seat: stack}.items()))
    table.reseated.add(stack.guest_id)
    announce.seat(table, stack)


def _vacate(table: TableState, stack: StackState, reason: parts.Reason) -> None:
    table.tell(events.SeatChanged(stack.place, None, reason))
    table.seats = {seat: other for seat, other in table.seats.items() if other is not stack}
    table.reseated.add(stack.guest_id)
    stack.seat = None


def _can_make_way(table: TableState, occupant: StackState) -> bool:
    return occupant.is_house and (bool(free_seats(table)) or not table.bets_in_play(occupant))


def _make_way(table: TableState, house_guest: StackState) -> None:
    if free := free_seats(table):
        _move(table, house_guest, free[-1])
    else:
        _stand_up(table, house_guest, "left")


def keep_time(stack: StackState, at: datetime, *, playing: bool) -> None:
    stack.played_ms = show.played_ms(stack, at)
    stack.playing_since = at if playing else None
