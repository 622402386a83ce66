"""Plays evenings, one a seed, until so many steps are taken, and says which broke a promise."""

import argparse
import gc
import os
import secrets
import signal
import sys
import time
import traceback
from contextlib import suppress
from multiprocessing import Pool
from pathlib import Path

import django

# Before the imports below, here and in each job's process.
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.simulation import episode  # noqa: E402
from tests.simulation.record import Record  # noqa: E402

# Or each full collection would walk all of Django again.
gc.freeze()
gc.set_threshold(20_000)

PROGRESS_SECONDS = 10
MOST_FAILURES = 10


def positive(text):
    if int(text) < 1:
        raise ValueError
    return int(text)


def attempt(evening):
    """Its line for the record, or else the story of its failure."""
    seed, start = evening[0], time.process_time()
    try:
        counts, checksum = episode.play(*evening)
    except episode.Failure as failure:
        story = "".join([*traceback.format_exception(failure.__cause__), f"\n{failure}"])
        return {"seed": seed, "story": story}
    cpu = time.process_time() - start
    return {"seed": seed, "counts": counts, "checksum": checksum, "cpu": cpu}


def play(evenings, jobs, record):
    """Returns the seeds that failed. Ctrl-C or SIGTERM ends it early."""
    failed, began = [], time.monotonic()
    told_at, ignore_ctrl_c = began, (signal.SIGINT, signal.SIG_IGN)
    with suppress(KeyboardInterrupt), Pool(jobs, signal.signal, ignore_ctrl_c) as pool:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        for done, outcome in enumerate(pool.imap_unordered(attempt, evenings), start=1):
            if "story" in outcome:
                print(outcome["story"], file=sys.stderr, flush=True)
                failed.append(outcome["seed"])
            else:
                record.add(outcome)
            if len(failed) == MOST_FAILURES:
                break
            if time.monotonic() - told_at > PROGRESS_SECONDS:
                told_at, counts = time.monotonic(), record.counts()
                minutes = (told_at - began) / done * (len(evenings) - done) / 60
                so_far = f"{counts['steps']:,} steps, {counts['hands']:,} hands"
                print(f"{so_far}, about {minutes:,.0f} min to go.", flush=True)
    return failed


def main():
    parser = argparse.ArgumentParser("make simulate", description=__doc__)
    parser.add_argument("--steps", type=positive, default=20_000, help="in all (%(default)s)")
    parser.add_argument("--seed", type=int, help="the first evening's (any); the next has one more")
    parser.add_argument("--jobs", type=positive, default=1, help="processes (%(default)s)")
    parser.add_argument(
        "--record",
        type=Path,
        help="a file of the evenings played, from which a stopped run goes on",
    )
    options = parser.parse_args()
    if options.record and options.seed is None:
        parser.error("--record needs --seed, so that the same command goes on with the same run")
    try:
        record = Record(options.record)
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"{options.record} cannot be read as the record of a run: {error!r}")
    first = secrets.randbelow(10**9) if options.seed is None else options.seed
    wanted = {
        seed: min(episode.STEPS, options.steps - done)
        for seed, done in enumerate(range(0, options.steps, episode.STEPS), first)
    }
    print(f"{options.steps:,} steps, on seeds {first} to {max(wanted)}.", flush=True)
    evenings = record.keep_only(wanted)
    if record.evenings:
        print(f"Seeds done already: {record.seeds()}.", flush=True)
    failed = play(evenings, options.jobs, record)
    happened = record.counts()
    for name in sorted(happened, key=lambda name: (":" in name, name)):
        print(f"{happened[name]:>12,}  {name}")
    if failed:
        sys.exit(f"Seeds that broke a promise: {sorted(failed)}. Seeds done: {record.seeds()}.")
    if happened["steps"] < options.steps:
        sys.exit(f"Stopped. Seeds done: {record.seeds()}.")
    print(
        f"Every promise held for {happened['steps']:,} steps, in {record.cpu():,.0f} CPU-seconds. "
        f"The events' checksum is {record.checksum():08x}."
    )


if __name__ == "__main__":
    main()
