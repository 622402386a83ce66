"""What the clock, the database and the two processes do."""

from datetime import timedelta

from table.live import sweep
from tests.simulation.tick import Tick

JUMP_SECONDS = (0.5, 4, 15, 90, 400, 3600, 86_400)


def ring_alarm(evening, table=None):
    """At a table's deadline or about then. Often both processes' Dealers go for it."""
    luck, table = evening.luck, table or evening.luck.choice(evening.tables)
    if wake_at := evening.rows.rounds[table].wake_at:
        off = timedelta(milliseconds=luck.choice([0, 0, 0, 1, 700, -1]))
        evening.clock.now = max(evening.clock.now, wake_at + off)
    desks = evening.desks(table)
    racing = luck.random() < evening.second_share
    first, *rivals = luck.sample(desks, len(desks)) if racing else desks[:1]
    evening.decide(first)
    for desk in rivals:
        evening.decide_next(desk)


def nudge(evening):
    """A Dealer reads its mail, or hears that its table was changed elsewhere."""
    evening.decide(evening.luck.choice(evening.desks(evening.luck.choice(evening.tables))))


def sweep_up(evening, renew=True):
    process = evening.luck.choice(evening.running())
    if renew:
        evening.renew_leases()
    found = sweep.look(evening.tables, evening.clock.now, every_deadline=False, for_ghosts=True)
    evening.note(process.name, "sweeps, and finds", found)
    woken = []
    for table, desk in process.desks.items():
        desk.agenda.roll_call |= table in found.haunted
        evening.happened["roll calls"] += table in found.haunted
        changed = (table, desk.room.revision) not in found.revisions
        if changed or desk.agenda.roll_call or table in found.overdue:
            woken.append(desk)
    if woken:
        Tick(evening, woken).commit()


def jump_forward(evening):
    """Leases may lapse, and one process strike off the other's sockets before it can renew."""
    _jump(evening, "forward", evening.luck.choice(JUMP_SECONDS))
    if evening.luck.random() < 0.5:
        sweep_up(evening, renew=False)
        for process in evening.running():
            _vouch_again(process)


def jump_back(evening):
    _jump(evening, "back", -evening.luck.choice(JUMP_SECONDS))
    nudge(evening)


def fail_before_commit(evening):
    fail_before(evening, Tick(evening, [_busiest_desk(evening)]))


def fail_after_commit(evening):
    fail_after(evening, Tick(evening, [_busiest_desk(evening)]))


def fail_before(evening, tick):
    statements = evening.luck.randrange(12 * len(tick.desks))
    tick.roll_back(evening.luck.choice([statements, 10_000]))
    _recover(evening, tick, "before", crashed=evening.luck.random() < 0.2)


def fail_after(evening, tick):
    """The reports are lost, with the process or with only the database's word that it committed."""
    tick.commit(lost=True)
    evening.note(tick.desks[0].process.name, "never learns that it committed")
    _recover(evening, tick, "after", crashed=evening.luck.random() < 0.3)


def _recover(evening, tick, when, *, crashed):
    what = "crashes" if crashed else "database failures"
    evening.happened[f"{what} {when} a commit"] += 1
    evening.happened[f"{what} {when} a commit of many tables"] += tick.many
    if crashed:
        restart(evening, tick.desks[0].process)
    else:
        evening.apologise(*tick.desks)


def freeze(evening):
    """For long enough, at times, that the events which it missed are no longer kept."""
    if len(evening.running()) > 1:
        process = evening.luck.choice(evening.processes)
        process.frozen_until = evening.step + evening.luck.choice([5, 20, 100, 100, 800])
        evening.note(process.name, "is frozen until step", process.frozen_until)
        evening.happened["freezes"] += 1
        _vouch_again(process)


def restart(evening, process):
    """Most of its browsers come back, to either process."""
    evening.note(process.name, "dies, and is started again")
    evening.processes[evening.processes.index(process)] = evening.new_process(process.name)
    for table, desk in process.desks.items():
        for socket in desk.sockets.values():
            if evening.luck.random() < 0.7:
                evening.desk(table).open(evening.uuid(), socket.guest_id)


def _busiest_desk(evening):
    """One whose batch will change something: it has mail, or else its deadline is brought on."""
    desks = [desk for process in evening.running() for desk in process.desks.values()]
    desk = max(evening.luck.sample(desks, len(desks)), key=lambda desk: len(desk.agenda.requests))
    if not desk.agenda.requests and (wake_at := evening.rows.rounds[desk.table].wake_at):
        evening.clock.now = max(evening.clock.now, wake_at)
    return desk


def _jump(evening, way, seconds):
    evening.clock.now += timedelta(seconds=seconds)
    evening.note("the clock jumps by", seconds, "seconds")
    evening.happened[f"clock jumps {way}"] += 1


def _vouch_again(process):
    """As a process does on finding that its lease has lapsed."""
    for desk in process.desks.values():
        desk.agenda.arrivals.update(
            {socket.id: socket.guest_id for socket in desk.sockets.values()}
        )


WEIGHTS = {
    ring_alarm: 10,
    nudge: 15,
    sweep_up: 6,
    jump_forward: 3,
    jump_back: 3,
    fail_before_commit: 15,
    fail_after_commit: 10,
    freeze: 1,
}
