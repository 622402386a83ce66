"""The benchmark: `make bench ARGS="…"`. Its method is in docs/performance.md."""

import argparse
import resource
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Final

from bench import machine, report
from bench.cases import (
    audit,
    browser,
    capacity,
    compare,
    history,
    idle,
    leaks,
    night,
    overload,
    watchers,
)
from bench.options import ROOT, Options
from bench.report import Verdict
from bench.servers import TITLES, Fault
from scripts.services import NotInstalled

CASES: Final[dict[str, Callable[[Options], Iterator[Verdict]]]] = {
    "compare": compare.compare,
    "workers": compare.workers,
    "scale": compare.scale,
    "history": history.history,
    "watchers": watchers.watchers,
    "idle": idle.idle,
    "night": night.night,
    "capacity": capacity.capacity,
    "overload": overload.overload,
    "audit": audit.audit,
    "motion": browser.motion,
    "leaks": leaks.leaks,
}
BROWSER: Final = ["motion", "leaks"]


def parse() -> tuple[list[str], Options]:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    add = parser.add_argument
    usage = f"{', '.join(CASES)}, or browser for the last two. Default: all but leaks."
    add("cases", nargs="*", metavar="CASE", help=usage)
    add("--runs", type=_count, default=3, help="Of each server and size. Default: 3.")
    add("--seconds", type=_count, default=15, help="Measured in each run. Default: 15.")
    add("--pace", type=float, default=1, help="The tables' pace. Default: 1.")
    add("--servers", nargs="+", choices=TITLES, default=[], help="Default: the case's own.")
    add("--tables", nargs="+", type=_count, default=[], help="Sizes for compare and workers.")
    add("--loads", nargs="+", choices=compare.LOADS, default=[], help="Default: both.")
    add("--steps", type=_count, default=4, help="Most tries in a search for capacity. Default: 4.")
    add("--hands", type=_count, default=2000, help="Played in the browser. Default: 2000.")
    add("--checkout", type=Path, default=ROOT, help="Measure the server in another checkout.")
    add("--verbose", action="store_true", help="Print the server's pid, for a profiler.")
    given = vars(parser.parse_args())
    named = given.pop("cases") or [name for name in CASES if name != "leaks"]
    cases = [case for name in named for case in (BROWSER if name == "browser" else [name])]
    if unknown := set(cases) - set(CASES):
        parser.error(f"there is no case {min(unknown)!r}. Choose from {', '.join(CASES)}.")
    if not (given["checkout"] / "manage.py").exists():
        parser.error(f"--checkout {given['checkout']} has no manage.py.")
    return cases, Options(**{**given, "checkout": given["checkout"].resolve()})


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def main() -> None:
    cases, options = parse()
    # So that the servers are stopped on the way out, as they are after Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    machine.describe(options)
    verdicts: list[Verdict] = []
    failed = []
    try:
        for name in cases:
            try:
                verdicts.extend(CASES[name](options))
            except Fault as fault:
                report.note(f"The case {name} is void: {fault}")
                failed.append(name)
            except NotInstalled as program:
                report.note(f"The case {name} needs {program}, which is not installed.")
                failed.append(name)
    except KeyboardInterrupt:
        failed.append("the rest")
    report.targets(verdicts)
    if failed:
        sys.exit(f"Not measured: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
