"""The whole table at one version."""

from typing import Final

from table.models import Phase
from table.play.locked import LockedTable, Message
from table.play.public.cards import dealt, face_up, seal, shoe, squeeze, supply
from table.play.public.deadlines import clocks, milliseconds
from table.play.public.people import chat_line, queue, seat
from table.play.public.results import result, roads
from table.play.public.terms import settings, tournament

CHAT_LINES_SHOWN: Final = 30


def snapshot(table: LockedTable) -> Message:
    """All that every socket may know. Each adds its own `you`."""
    round_, hands = table.round, table.settled_hands()
    chat = table.row.chat.select_related("guest").order_by("-id")[:CHAT_LINES_SHOWN]
    said = round_.announcement
    message: Message = {
        "type": "snapshot",
        "version": round_.version,
        "now": milliseconds(table.now),
        "table": settings(table),
        "hand": round_.shown_hand,
        "phase": round_.phase,
        **clocks(table),
        "shoe": shoe(table),
        "seal": seal(table),
        "tournament": tournament(table),
        "queue": queue(table),
        "announcement": said and {"text": said["text"], "at": said["at"]},
        "supply": supply(table),
        "seats": [seat(stack) for _, stack in table.seated()],
        "calls": round_.calls,
        "squeeze": squeeze(table),
        "roads": roads(hands),
        "watchers": round_.watchers,
        "chat": [chat_line(line) for line in reversed(chat)],
    }
    if round_.phase in (Phase.DEALING, Phase.PAYING):
        message["cards"], message["dealt"] = face_up(table), dealt(table)
    if round_.phase == Phase.PAYING:
        paid = table.row.hands.get(number=hands[-1].number)
        message["result"] = result(paid, list(paid.wagers.select_related("stack").order_by("id")))
    return message
