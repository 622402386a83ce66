"""Chat and quick reactions."""

from datetime import timedelta
from typing import Final
from uuid import UUID

from django.utils.translation import gettext_noop
from msgspec.structs import asdict

from table.models import ChatLine
from table.play import show
from table.play.public.messages import Said
from table.play.refusals import BadMessage, TooFast
from table.play.seats import attendees
from table.play.state import TableState
from table.play.store import loading
from table.play.text import overlong, tidy_within

LONGEST_LINE: Final = 200
LINES_ALLOWED: Final = 5
WITHIN: Final = timedelta(seconds=10)

# Sent by name, so that each browser shows them in its own language.
REACTIONS: Final = ("good_luck", "monkey", "nice_hand", "so_close", "thanks")


def check_size(text: str) -> None:
    """What can be told without tidying, which is done only for a guest who may speak."""
    if overlong(text) or not text.strip():
        raise _bad_line()


def check_line(text: str) -> str:
    """Returns it tidied, as it would be said."""
    line = tidy_within(text, LONGEST_LINE)
    if not line:
        raise _bad_line()
    return line


def _bad_line() -> BadMessage:
    return BadMessage(gettext_noop("Say something of 1 to %(most)s characters."), most=LONGEST_LINE)


def check_reaction(reaction: str) -> None:
    if reaction not in REACTIONS:
        raise BadMessage(cause=f"a reaction is one of {', '.join(REACTIONS)}")


def post(
    table: TableState,
    guest_id: int,
    *,
    text: str = "",
    reaction: str = "",
    key: UUID | None = None,
) -> None:
    """A line that is sent again with its `key` is said once."""
    guest = loading.guest(table, guest_id)
    if key and guest.chat.filter(table=table.row, key=key).exists():
        return
    attendees.require_voice(table, guest)
    lately = table.row.chat.filter(guest=guest_id, at__range=(table.now - WITHIN, table.now))
    if lately.count() >= LINES_ALLOWED:
        raise TooFast
    stack = table.stack_of(guest_id)
    line = ChatLine.objects.create(
        table=table.row,
        guest=guest,
        seat=stack.seat if stack else None,
        text=text and check_line(text),
        reaction=reaction,
        at=table.now,
        key=key,
    )
    table.news.append(Said(**asdict(show.chat_line(line))))
