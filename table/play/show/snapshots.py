"""The whole table at one version."""

from typing import Final

from msgspec import UNSET
from msgspec.structs import asdict

from table.models import ChatLine, Guest, Phase
from table.models.rounds import CARDS_OUT
from table.play.public import parts
from table.play.public.messages import SharedSnapshot
from table.play.show.cards import dealt, face_up, held_card, seal, shoe, supply
from table.play.show.deadlines import clocks, milliseconds
from table.play.show.people import chat_line, queue, seat_for_all
from table.play.show.results import result, roads
from table.play.show.terms import settings, tournament
from table.play.state import TableState
from table.play.store import rows

CHAT_LINES_SHOWN: Final = 30
CHAT: Final = (
    "table_chatline JOIN table_guest ON guest_id = table_guest.id"
    " WHERE table_id = %s ORDER BY table_chatline.id DESC LIMIT %s"
)


def snapshot(table: TableState) -> SharedSnapshot:
    """All that every socket may know. Each adds its own `you`."""
    round_, said = table.round, table.round.announcement
    cards_are_out = round_.phase in CARDS_OUT
    return SharedSnapshot(
        **asdict(clocks(table)),
        version=round_.version,
        now=milliseconds(table.now),
        table=settings(table),
        hand=round_.shown_hand,
        phase=round_.phase,
        shoe=shoe(table),
        seal=seal(table),
        tournament=tournament(table),
        queue=queue(table),
        announcement=parts.Announcement(said.text, said.at) if said else None,
        supply=supply(table),
        seats=[seat_for_all(table, stack) for _, stack in table.seated()],
        calls=[*round_.calls],
        squeeze=held_card(table),
        roads=roads(table.hands),
        watchers=round_.watchers,
        chat=_latest_chat(table),
        cards=face_up(table) if cards_are_out else UNSET,
        dealt=dealt(table) if cards_are_out else UNSET,
        result=_being_paid(table) if round_.phase == Phase.PAYING else UNSET,
    )


def _latest_chat(table: TableState) -> list[parts.ChatLine]:
    found = rows.load((ChatLine, Guest), CHAT, table.row.pk, CHAT_LINES_SHOWN)
    for line, guest in found:
        line.guest = guest
    return [chat_line(line) for line, _ in reversed(found)]


def _being_paid(table: TableState) -> parts.Result:
    hand = table.row.hands.get(number=table.hands[-1].number)
    return result(hand, list(hand.wagers.select_related("stack").order_by("id")))
