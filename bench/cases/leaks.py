"""Whether the table's page keeps more memory, the longer it is open.

It plays 2,000 hands at a full table, at pace 0.01 and with Chromium at full speed. The page is
weighed after collecting garbage, once in each shoe.

A new page does grow: it comes to remember five shoes, and V8 compiles what runs often. So the rule
looks at the second half of the run. The heap is level if a line fitted to those weighings, with
compiled code included, rises by less than 0.1 KiB a hand. The same rule without that code tells a
leak from a compiler that has yet to finish. Each weighing's heap snapshot is left in `.bench/`.
"""

import json
import time
from collections.abc import Iterator, Mapping
from statistics import linear_regression
from typing import Final, NamedTuple

from playwright.sync_api import CDPSession, Page

from bench import houses, play, report
from bench.cases.browser import launched, table_page
from bench.generator import Generator, generator
from bench.houses import Plan
from bench.options import SCRATCH, Options
from bench.report import Verdict

# Quick, but with a frame for each step, so that every animation is begun.
PACE: Final = 0.01
WEIGHED_AT_BEAD: Final = 10
LEVEL_KIB_A_HAND: Final = 0.1
FEWEST_WEIGHINGS: Final = 3


class Weighing(NamedTuple):
    hands: int
    heap_kib: int
    code_kib: int
    blink_kib: int
    nodes: int
    listeners: int


def leaks(options: Options) -> Iterator[Verdict]:
    with (
        launched() as chromium,
        houses.opened(options, "daphne", Plan(1, PACE)) as house,
        generator(house.server) as load,
    ):
        load.order("seat", places=house.places)
        with table_page(chromium, house, house.places[0], "desk") as page:
            weighings = list(_weighings(page, load, options.hands))
    report.table(
        "The page's memory, after collecting garbage",
        ["Hands", "JS heap, KiB", "Of it, code", "Blink's heap, KiB", "DOM nodes", "Listeners"],
        ([f"{figure:,}" for figure in weighing] for weighing in weighings),
    )
    late = [one for one in weighings if one.hands > options.hands / 2]
    figure = f"The page's JS heap, in the second half of {options.hands:,} hands"
    yield _level(figure, {one.hands: one.heap_kib for one in late})
    without_code = {one.hands: one.heap_kib - one.code_kib for one in late}
    yield _level("The same, without compiled code", without_code)


def _level(figure: str, kib_after: Mapping[int, int]) -> Verdict:
    target = f"under {LEVEL_KIB_A_HAND} KiB a hand"
    if len(kib_after) < FEWEST_WEIGHINGS:
        return Verdict(figure, target, "too few shoes to tell", False)
    slope, _ = linear_regression(list(kib_after), list(kib_after.values()))
    return Verdict(figure, target, f"{slope:+.3f} KiB a hand", slope < LEVEL_KIB_A_HAND)


def _weighings(page: Page, load: Generator, hands: int) -> Iterator[Weighing]:
    due = True
    for played in range(1, hands + 1):
        load.order("hands", seed=played, spread=play.RUSHED_SPREAD_MS, hands=1, paid=True)
        beads = page.evaluate("document.querySelectorAll('.board .bead').length")
        # The roads fill and empty with each shoe, so weighings are at one point in each.
        if due and beads >= WEIGHED_AT_BEAD:
            weighing = _weigh(page, played)
            report.note(f"After hand {played:,}, the JS heap is {weighing.heap_kib:,} KiB")
            yield weighing
        due = beads < WEIGHED_AT_BEAD


def _weigh(page: Page, played: int) -> Weighing:
    time.sleep(1)
    devtools = page.context.new_cdp_session(page)
    for _ in range(2):
        devtools.send("HeapProfiler.collectGarbage")
    used = devtools.send("Runtime.getHeapUsage")
    counted = devtools.send("Memory.getDOMCounters")
    snapshot = _snapshot(devtools)
    devtools.detach()
    (SCRATCH / f"page-{played}.heapsnapshot").write_text(snapshot)
    sizes = (used["usedSize"], _code_bytes(snapshot), used["embedderHeapUsedSize"])
    heap, code, blink = (size // 1024 for size in sizes)
    return Weighing(played, heap, code, blink, counted["nodes"], counted["jsEventListeners"])


def _snapshot(devtools: CDPSession) -> str:
    chunks: list[str] = []
    devtools.on("HeapProfiler.addHeapSnapshotChunk", lambda sent: chunks.append(sent["chunk"]))
    devtools.send("HeapProfiler.takeHeapSnapshot")
    return "".join(chunks)


def _code_bytes(snapshot: str) -> int:
    """Bytecode, machine code, and what V8 notes in order to make them."""
    heap = json.loads(snapshot)
    meta, nodes = heap["snapshot"]["meta"], heap["nodes"]
    fields, code = meta["node_fields"], meta["node_types"][0].index("code")
    kinds, sizes = (nodes[fields.index(name) :: len(fields)] for name in ("type", "self_size"))
    return sum(size for kind, size in zip(kinds, sizes, strict=True) if kind == code)
