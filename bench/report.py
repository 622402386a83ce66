"""Figures as Markdown on stdout. Progress goes to stderr."""

import sys
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple


class Verdict(NamedTuple):
    figure: str
    target: str
    measured: str
    met: bool


def note(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    first, *rest = [f"| {' | '.join(cells)} |" for cells in (head, *rows)]
    print(f"### {title}", "", first, "|---" * len(head) + "|", *rest, "", sep="\n", flush=True)


def spread(values: Iterable[float], digits: int = 0, unit: str = "") -> str:
    """The median, then the least and the greatest."""
    ordered = sorted(values)
    middle, least, most = (f"{v:,.{digits}f}" for v in (median(ordered), ordered[0], ordered[-1]))
    return f"{middle}{unit}" if least == most else f"{middle}{unit} ({least} to {most})"


def ratio(figure: str, limit: float, ours: Iterable[float], theirs: Iterable[float]) -> Verdict:
    """Each run is held against the one that was taken beside it, and the median decides."""
    pairs = list(zip(ours, theirs, strict=True))
    if min(map(min, pairs)) <= 0:
        return Verdict(figure, f"at most {limit:g}×", "no ratio: a figure was not positive", False)
    ratios = [one / other for one, other in pairs]
    return Verdict(figure, f"at most {limit:g}×", spread(ratios, 2, "×"), median(ratios) <= limit)


def targets(verdicts: Iterable[Verdict]) -> None:
    rows = [(*verdict[:3], "met" if verdict.met else "**missed**") for verdict in verdicts]
    if rows:
        table("Targets", ["Figure", "Target", "Measured", ""], rows)
