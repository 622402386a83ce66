"""What a Chromium trace says of a page's frames, and of the work on its main thread."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Final

CATEGORIES: Final = [
    "devtools.timeline",
    "disabled-by-default-devtools.timeline",
    "disabled-by-default-devtools.timeline.frame",
]
FRAME_MICROSECONDS: Final = 1e6 / 60


@dataclass(frozen=True)
class Frames:
    drawn: int
    dropped: int
    """As DevTools counts them: a frame that missed the main thread's changes is dropped too."""
    busy_ms: float
    longest_task_ms: float
    layouts: int


def between(trace: bytes, first: str, last: str, *, restless: bool = False) -> Frames:
    """From the first task that made one `console.timeStamp` up to the last that made another.

    In a `restless` scene something moves in every frame, so each that is not drawn is dropped.
    DevTools would count none there, since it watches only animations and scrolling.
    """
    events = sorted(json.loads(trace)["traceEvents"], key=lambda event: event["ts"])
    marks = [event for event in events if event["name"] == "TimeStamp"]
    starts, ends = ([m for m in marks if m["args"]["data"]["message"] == w] for w in (first, last))
    start, end = starts[0], ends[-1]
    events = [event for event in events if event["pid"] == start["pid"]]
    tasks = [e for e in events if e["name"] == "RunTask" and e["tid"] == start["tid"]]
    since, until = (max(t["ts"] for t in tasks if t["ts"] <= mark["ts"]) for mark in (start, end))
    count = Counter(event["name"] for event in events if since <= event["ts"] < until)
    # Thread time, which leaves out waiting for a core but takes in the slowing.
    times = [task.get("tdur", 0) / 1000 for task in tasks if since <= task["ts"] < until]
    drawn, dropped = count["DrawFrame"], count["DroppedFrame"]
    if restless:
        dropped = max(dropped, int((until - since) / FRAME_MICROSECONDS) - drawn)
    return Frames(drawn, dropped, sum(times), max(times), count["Layout"])
