"""Several tables in one tick, and two processes at one table."""

from datetime import timedelta

from table.rules.seats import SEATS
from tests.simulation.moves import guests, machines
from tests.simulation.store import SPOILABLE
from tests.simulation.tick import Tick


def tick_together(evening):
    _busy_tick(evening).commit()


def fail_before_a_flush_of_many(evening):
    machines.fail_before(evening, _busy_tick(evening))


def fail_after_a_flush_of_many(evening):
    machines.fail_after(evening, _busy_tick(evening))


def spoil_a_row(evening):
    tick = _busy_tick(evening)
    tick.commit_with_a_spoilt_row(evening.luck.choice(tick.desks), evening.luck.choice(SPOILABLE))


def fail_a_statement(evening):
    _busy_tick(evening).commit_with_a_failing_statement(evening.luck.randrange(16))


def change_tables_within_a_tick(evening):
    """A guest sits at another table of the night, before or after their own table's batch."""
    luck, people = evening.luck, evening.guests.keys() - evening.model.banned
    seated = [stack for stack in evening.rows.stacks if stack.seat and stack.tag in people]
    if not (evening.night and seated):
        guests.take_a_seat(evening)
        return
    stack = luck.choice(seated)
    left = evening.desk(stack.table)
    if left.kept_revision != evening.rows.rounds[left.table].revision:
        # Or it would read its table afresh, whatever this tick did.
        evening.decide(left)
    joined = left.process.desks[luck.choice([pk for pk in evening.tables if pk != stack.table])]
    guests.post(evening, socket_of(evening, joined, stack.tag), "sit")
    _give_mail(evening, left)
    Tick(evening, luck.sample([left, joined], 2)).commit()


def race(evening):
    """Both processes have a command for one table: bets from one guest's tabs, or for one seat."""
    luck, table = evening.luck, evening.luck.choice(evening.tables)
    desks, people = evening.desks(table), sorted(evening.guests.keys() - evening.model.banned)
    seats = evening.view(table)["seats"]
    seated = [entry["tag"] for entry in seats.values() if entry["tag"] in people]
    free = [seat for seat in SEATS if seat not in seats]
    if seated and luck.random() < 0.7:
        tag = luck.choice(seated)
        for desk in desks:
            guests.post(
                evening, socket_of(evening, desk, tag), luck.choice(["bet", "bet", "ready"])
            )
    elif people and free:
        sit = {"type": "sit", "seat": luck.choice(free)}
        for desk in desks:
            evening.post(socket_of(evening, desk, luck.choice(people)), sit)
    first, *rivals = luck.sample(desks, len(desks))
    evening.decide(first)
    for desk in rivals:
        evening.decide_next(desk)


def _busy_tick(evening):
    """Of all one process's tables, in any order, most of which will have something to write."""
    luck, desks = evening.luck, list(evening.desk().process.desks.values())
    for desk in desks:
        _give_mail(evening, desk)
    alarms = [stored.wake_at for stored in evening.rows.rounds.values() if stored.wake_at]
    soon = [alarm for alarm in alarms if alarm < evening.clock.now + timedelta(seconds=7)]
    if luck.random() < 0.5:
        evening.clock.now = max([evening.clock.now, *soon])
    chore = bool(evening.night) and luck.random() < 0.2
    return Tick(evening, luck.sample(desks, len(desks)), chore=chore)


def _give_mail(evening, desk):
    luck, view = evening.luck, evening.view(desk.table)
    seated = [socket for socket in desk.sockets.values() if socket.seat]
    people = sorted(evening.guests.keys() - evening.model.banned)
    if seated:
        kinds = ["bet", "bet", "bet", "ready"] if view["phase"] == "betting" else ["sit_out"]
        guests.post(evening, luck.choice(seated), luck.choice([*kinds, *kinds, "chat"]))
    elif people:
        guests.post(evening, socket_of(evening, desk, luck.choice(people)), "sit")


def socket_of(evening, desk, tag):
    """The guest's at that desk, opened if they have none."""
    if own := [socket for socket in desk.sockets.values() if socket.guest_id == tag]:
        return own[-1]
    evening.note("guest", tag, "connects to", desk)
    return desk.open(evening.uuid(), tag)


WEIGHTS = {race: 8}
# For evenings with more tables than one.
WEIGHTS_OF_MANY = {
    tick_together: 15,
    fail_before_a_flush_of_many: 5,
    fail_after_a_flush_of_many: 5,
    spoil_a_row: 10,
    fail_a_statement: 6,
    change_tables_within_a_tick: 6,
}
