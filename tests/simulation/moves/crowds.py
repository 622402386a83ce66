"""More guests than seats, on some evenings."""

from datetime import timedelta

from table.play.nights import night_queue
from table.rules.seats import SEATS
from tests.simulation.moves import machines


def crowd_in(evening):
    """Everyone who has no seat queues at one table, and often nobody stirs for a while."""
    if not evening.crowded:
        return
    while len(evening.guests) < len(SEATS) * len(evening.tables) + 3:
        evening.welcome()
    desk = evening.desk()
    seated = {stack.tag for stack in evening.rows.stacks if stack.seat}
    standing = evening.guests.keys() - seated - evening.model.banned
    for tag in sorted(standing - {socket.guest_id for socket in desk.sockets.values()}):
        desk.open(evening.uuid(), tag)
    evening.decide(desk)
    for socket in desk.sockets.values():
        if socket.guest_id in standing:
            evening.post(socket, {"type": "queue", "on": True})
    evening.decide(desk)
    for seconds in (0, 180, 30)[: evening.luck.randint(1, 3)]:
        evening.clock.now += timedelta(seconds=seconds)
        machines.sweep_up(evening)
        serve_queues(evening)


def serve_queues(evening):
    """A process's chore."""
    for night in night_queue.nights_waiting(evening.tables):
        evening.note("the night's queues are served")
        before = {stack.tag for stack in evening.rows.stacks if stack.seat}
        night_queue.serve(night, evening.clock, evening.chance)
        evening.check()
        after = {stack.tag for stack in evening.rows.stacks if stack.seat}
        evening.happened["guests seated by a night's queue"] += len(after - before)


WEIGHTS = {crowd_in: 6, serve_queues: 8}
