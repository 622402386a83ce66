"""The evenings of a long run that have been played, kept so that it can be stopped and go on."""

import json
import os
from collections import Counter
from functools import reduce
from itertools import groupby
from operator import xor


class Record:
    """With a `file`, each evening is a line of JSON in it, on disk before the next is counted."""

    def __init__(self, file=None):
        self.file, self.evenings = file, {}
        if file and file.exists():
            # A last line with no end was cut short, and that evening is played again.
            whole = file.read_bytes().rpartition(b"\n")[0].splitlines()
            self.evenings = {one["seed"]: one for one in map(json.loads, whole)}
            os.truncate(file, sum(len(line) + 1 for line in whole))

    def add(self, evening):
        self.evenings[evening["seed"]] = evening
        if self.file:
            with self.file.open("a", encoding="utf-8") as lines:
                print(json.dumps(evening), file=lines, flush=True)
                os.fsync(lines.fileno())

    def keep_only(self, wanted):
        """Of these seeds, each with its steps. Returns those that have yet to be played."""
        self.evenings = {
            seed: one
            for seed, one in self.evenings.items()
            if one["counts"]["steps"] == wanted.get(seed)
        }
        return [(seed, steps) for seed, steps in wanted.items() if seed not in self.evenings]

    def counts(self):
        total = Counter()
        for one in self.evenings.values():
            total.update(one["counts"])
        return total

    def cpu(self):
        return sum(one["cpu"] for one in self.evenings.values())

    def checksum(self):
        return reduce(xor, (one["checksum"] for one in self.evenings.values()), 0)

    def seeds(self):
        """Such as "1 to 40, 42"."""
        runs = groupby(enumerate(sorted(self.evenings)), lambda pair: pair[1] - pair[0])
        spans = ([seed for _, seed in run] for _, run in runs)
        return ", ".join(f"{s[0]} to {s[-1]}" if s[1:] else f"{s[0]}" for s in spans) or "none"
