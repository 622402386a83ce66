"""One seed from an empty database to the audit, and what is said if it fails."""

import asyncio
from contextlib import closing
from datetime import timedelta
from zlib import crc32

from django.db import IntegrityError

from table.books import audit
from table.play.pit import floor
from tests.simulation import figures
from tests.simulation.evening import Evening
from tests.simulation.model.promises import Broken, Promise
from tests.simulation.moves import guests, machines, short_weights, usual_weights
from tests.simulation.store import empty_store

STEPS = 2000
# More than the deadlines of any one hand, with a cut before it and a shuffle after.
SWEEPS_TO_FINISH = 60
EVENTS_COUNTED = {
    "result": "hands",
    "void": "voids",
    "card": "cards",
    "secret hand": "secret hands",
}


class Failure(AssertionError):
    def __init__(self, promise, report):
        super().__init__(report)
        self.promise = promise


def play(seed, steps=STEPS):
    """Counts of what happened, and a checksum of every event. Raises `Failure`."""
    with empty_store() as store, closing(asyncio.new_event_loop()) as loop:
        evening = Evening(seed, store, loop)
        try:
            evening.open()
            _wander(evening, steps)
            _wind_down(evening)
            Promise.AUDIT.same(list(audit.faults()), [], "What the audit finds")
            figures.check(evening)
        except Exception as error:
            promise = _broken_by(error)
            raise Failure(promise, _report(evening, seed, steps, promise, error)) from error
    counts = evening.happened
    counts.update({name: evening.model.heard[kind] for kind, name in EVENTS_COUNTED.items()})
    counts.update(steps=steps, audits=1, nights=bool(evening.night))
    counts["shoes ended"] = sum(table.cards.number - 1 for table in _tables(evening))
    return counts, crc32(repr([table.events for table in _tables(evening)]).encode())


def _broken_by(error):
    if isinstance(error, Broken):
        return error.promise
    return Promise.CONSTRAINTS if isinstance(error, IntegrityError) else Promise.NO_ERROR


def _tables(evening):
    return evening.model.tables.values()


def _wander(evening, steps):
    """A step is one thing that happens: a command is sent, a process commits, a host acts."""
    luck, usual = evening.luck, usual_weights(evening)
    if steps < STEPS:
        weights = short_weights(evening)
    else:
        # Each has habits of its own: a shoe is dealt to its end only if nobody changes it.
        weights = {move: weight * luck.choice([0, 1, 1, 1, 2]) for move, weight in usual.items()}
        weights[guests.play_on] = usual[guests.play_on]
    for move in luck.choices(list(weights), list(weights.values()), k=steps):
        evening.step += 1
        if evening.coming:
            evening.coming.popleft()()
        else:
            evening.clock.now += timedelta(milliseconds=luck.choice([0, 1, 30, 200]))
            move(evening)


def _wind_down(evening):
    """Both processes die. A new one, with nobody connected, must finish every hand."""
    evening.note("both processes die")
    evening.processes = [evening.new_process("C")]
    for table in evening.tables:
        while evening.view(table)["paused"]:
            evening.order(floor.resume, table)
    for _ in range(SWEEPS_TO_FINISH):
        evening.clock.now += timedelta(seconds=30)
        machines.sweep_up(evening)
        unsettled = {
            tag: bets
            for table in _tables(evening)
            for tag, bets in table.wagers.layout.items()
            if tag in evening.model.people
        }
        if not unsettled:
            break
    Promise.PROGRESS.require(not unsettled, "These were never settled:", unsettled)
    for pk, table in evening.model.tables.items():
        table.check_snapshot(evening.snapshot(pk))


def _report(evening, seed, steps, promise, error):
    diary = [
        f"{step:>6}  {time.isoformat(' ', 'milliseconds')[5:23]}  {' '.join(map(str, words))}"
        for step, time, words in evening.diary
    ]
    return "\n".join(
        [
            f"Seed {seed} broke a promise at step {evening.step}: {promise.value}.",
            str(error) if isinstance(error, Broken) else repr(error),
            "It came after:",
            *diary,
            f'To see it again: make simulate ARGS="--seed {seed} --steps {steps}"',
        ]
    )
