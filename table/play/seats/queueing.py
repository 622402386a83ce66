"""The queue for the next free seat."""

from contextlib import suppress
from typing import Final

from table.models import Guest, Presence
from table.play.refusals import Refusal, TooFast
from table.play.seats import admission, seating
from table.play.show import announce
from table.play.state import TableState
from table.play.store import loading
from table.play.store.undoing import AllOrNothing

LONGEST_QUEUE: Final = 100


def set_waiting(table: TableState, guest: Guest, *, waiting: bool) -> None:
    queue = table.round.queue
    if not waiting:
        leave(table, guest.pk)
    elif guest.pk not in queue and not table.stack_of(guest.pk):
        admission.admit(table, guest)
        if len(queue) >= LONGEST_QUEUE:
            raise TooFast
        _keep(table, [*queue, guest.pk])


def leave(table: TableState, guest_id: int) -> None:
    _keep(table, [tag for tag in table.round.queue if tag != guest_id])


def seat_those_waiting(table: TableState) -> bool:
    """Returns whether the queue moved.

    A guest whose phone is asleep is passed over, and keeps their place while others wait.
    """
    queue = table.round.queue
    if not (queue and seating.free_seats(table)):
        return False
    here = Presence.objects.filter(table=table.row, guest__in=queue)
    present = set(here.values_list("guest", flat=True))
    left = []
    for tag in queue:
        free = seating.free_seats(table)
        if table.stack_of(tag):
            continue
        if free and tag in present:
            with suppress(Refusal), AllOrNothing(table):
                seating.sit(table, loading.guest(table, tag), free[0])
        else:
            left.append(tag)
    _keep(table, [] if seating.free_seats(table) else left)
    return True


def _keep(table: TableState, queue: list[int]) -> None:
    round_ = table.round
    if queue != round_.queue:
        joined = {str(tag): table.now.timestamp() for tag in queue if tag not in round_.queue}
        stayed = {tag: at for tag, at in round_.queue_joined.items() if int(tag) in queue}
        round_.queue, round_.queue_joined = queue, stayed | joined
        announce.queue(table)
