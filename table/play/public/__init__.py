"""The one gate for what clients see. Everything is listed by name, and no row goes out whole."""

from table.play.public.cards import dealt, face_up, seal, shoe, squeeze, supply
from table.play.public.deadlines import clocks, closes_at, cut_by, draw_by, milliseconds
from table.play.public.people import chat_line, played_ms, queue, seat, you
from table.play.public.results import big_road, newest_marks, result
from table.play.public.snapshots import snapshot
from table.play.public.terms import company_allowed, fresh_stacks, settings, tournament

__all__ = [
    "big_road",
    "chat_line",
    "clocks",
    "closes_at",
    "company_allowed",
    "cut_by",
    "dealt",
    "draw_by",
    "face_up",
    "fresh_stacks",
    "milliseconds",
    "newest_marks",
    "played_ms",
    "queue",
    "result",
    "seal",
    "seat",
    "settings",
    "shoe",
    "snapshot",
    "squeeze",
    "supply",
    "tournament",
    "you",
]
