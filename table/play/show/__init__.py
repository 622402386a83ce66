"""The one gate for what clients see. Everything is listed by name, and no row goes out whole."""

from table.play.show.cards import dealt, face_up, held_card, seal, shoe, supply
from table.play.show.deadlines import clocks, closes_at, cut_by, draw_by, milliseconds
from table.play.show.people import chat_line, played_ms, queue, seat, secret_seats, you
from table.play.show.results import big_road, result, settlement
from table.play.show.snapshots import snapshot
from table.play.show.terms import company_allowed, fresh_stacks, settings, tournament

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
    "held_card",
    "milliseconds",
    "played_ms",
    "queue",
    "result",
    "seal",
    "seat",
    "secret_seats",
    "settings",
    "settlement",
    "shoe",
    "snapshot",
    "supply",
    "tournament",
    "you",
]
