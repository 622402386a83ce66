"""How one process is doing."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any


def _gauge(help_: str) -> Any:
    return field(default=0, metadata={"kind": "gauge", "help": help_})


def _counter(help_: str) -> Any:
    return field(default=0, metadata={"kind": "counter", "help": help_})


def _counters(label: str, help_: str) -> Any:
    metadata = {"kind": "counter", "help": help_, "label": label}
    return field(default_factory=Counter, metadata=metadata)


@dataclass(slots=True)
class Vitals:
    sockets: int = _gauge("Open sockets.")
    tables: int = _gauge("Tables that have a Dealer in this process.")
    relay_up: bool = _gauge("0 while news cannot pass through Redis.")
    pages_waiting: int = _gauge("Requests that wait for a thread.")
    strain: float = _gauge("How far behind this process is. At 1 the house is full.")
    full: bool = _gauge("1 while newcomers are turned away.")

    answers: Counter[str] = _counters("code", "Commands answered, by ok or the refusal's code.")
    closes: Counter[str] = _counters("cause", "Sockets that the house closed or turned away.")
    pages_refused: Counter[str] = _counters("lane", "Requests that got no thread in time.")
    turned_away: Counter[str] = _counters("kind", "Newcomers told that the house is full.")
    frames: int = _counter("Frames sent.")
    # A field's name is its metric's, and these two were released so.
    turns: int = _counter("Batches that Dealers decided.")
    failed_turns: int = _counter("Batches that failed or came too late.")
    turn_seconds: float = _counter("Time that the decided ones waited for their commits.")
    commits: int = _counter("Transactions, each for any number of tables.")
    commit_seconds: float = _counter("Time spent in those transactions.")
