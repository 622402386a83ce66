"""Plays evenings, one a seed, until so many steps are taken or a promise is broken."""

import argparse
import gc
import os
import secrets
import sys
import time
import traceback
from collections import Counter
from multiprocessing import Pool

import django

# Before the imports below, here and in each job's process.
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.simulation import episode  # noqa: E402

# Or each full collection would walk all of Django again.
gc.freeze()

PROGRESS_SECONDS = 10


def positive(text):
    if int(text) < 1:
        raise ValueError
    return int(text)


def attempt(evening):
    """Its counts, checksum and CPU time, or else the story of its failure."""
    start = time.process_time()
    try:
        return *episode.play(*evening), time.process_time() - start
    except episode.Failure as failure:
        return "".join([*traceback.format_exception(failure.__cause__), f"\n{failure}"])


def main():
    parser = argparse.ArgumentParser("make simulate", description=__doc__)
    parser.add_argument("--steps", type=positive, default=20_000, help="in all (%(default)s)")
    parser.add_argument("--seed", type=int, help="the first evening's (any); the next has one more")
    parser.add_argument("--jobs", type=positive, default=1, help="processes (%(default)s)")
    options = parser.parse_args()
    first = secrets.randbelow(10**9) if options.seed is None else options.seed
    evenings = [
        (seed, min(episode.STEPS, options.steps - done))
        for seed, done in enumerate(range(0, options.steps, episode.STEPS), first)
    ]
    print(f"{options.steps:,} steps, on seeds {first} to {evenings[-1][0]}.", flush=True)
    happened, checksum, cpu, told_at = Counter(), 0, 0, time.monotonic()
    with Pool(options.jobs) as pool:
        for outcome in pool.imap(attempt, evenings):
            if isinstance(outcome, str):
                sys.exit(outcome)
            happened.update(outcome[0])
            checksum, cpu = checksum ^ outcome[1], cpu + outcome[2]
            if time.monotonic() - told_at > PROGRESS_SECONDS:
                told_at = time.monotonic()
                print(f"{happened['steps']:,} steps, {happened['hands']:,} hands", flush=True)
    for name in sorted(happened, key=lambda name: (":" in name, name)):
        print(f"{happened[name]:>12,}  {name}")
    print(
        f"Every promise held for {happened['steps']:,} steps, in {cpu:,.0f} CPU-seconds. "
        f"The events' checksum is {checksum:08x}."
    )


if __name__ == "__main__":
    main()
