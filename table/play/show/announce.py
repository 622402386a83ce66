"""The events that give one part of a snapshot afresh, and so are told from many places."""

from msgspec.structs import astuple

from table.play.public import events
from table.play.show import cards, deadlines, people, terms
from table.play.state import StackState, TableState


def seat(table: TableState, stack: StackState) -> None:
    table.tell(events.SeatChanged(stack.place, people.seat_for_all(table, stack)))
    if stack.bets and table.secret_bets:
        table.reseated.add(stack.guest_id)


def bets(table: TableState, stack: StackState) -> None:
    """Every socket hears the same events, so a secret bet reaches its owner in a snapshot."""
    seat_, ready, closes_at = stack.place, stack.ready, deadlines.closes_at(table)
    if stack.bets and table.secret_bets:
        before = stack.chips + stack.staked
        table.tell(events.BetsChanged(seat_, {}, before, ready, closes_at, secret=True))
        table.reseated.add(stack.guest_id)
    else:
        table.tell(events.BetsChanged(seat_, stack.bets.copy(), stack.chips, ready, closes_at))


def queue(table: TableState) -> None:
    table.tell(events.QueueChanged(people.queue(table)))


def shoe(table: TableState) -> None:
    table.tell(events.ShoeChanged(*astuple(cards.shoe(table))))


def settings(table: TableState) -> None:
    table.tell(events.SettingsChanged(terms.settings(table)))


def tournament(table: TableState) -> None:
    table.tell(events.TournamentChanged(terms.tournament(table)))


def clocks(table: TableState) -> None:
    """For a deadline that has changed without a bet."""
    table.tell(events.ClocksChanged(*astuple(deadlines.clocks(table))))
    # A client that knows only the snapshot's `closes_at` must learn of the change too.
    table.snapshots_for_all = True
