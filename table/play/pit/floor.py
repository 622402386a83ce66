"""Stepping in at a table: pausing, announcing, changing the shoe and voiding a hand."""

from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext
from msgspec.structs import asdict

from table.models import Action, Phase, Round, Table, VoidHand
from table.models.rounds import HAND_OPEN
from table.play import show
from table.play.hand import deadlines, lifecycle
from table.play.pit import mentions
from table.play.pit.orders import Order
from table.play.public import events
from table.play.state import Announcement, TableState
from table.play.store.locks import lock_in_order
from table.play.text import tidy_within

LONGEST_ANNOUNCEMENT: Final = 140


def pause(order: Order, table_id: int) -> None:
    with order.at(table_id) as table:
        _require_open(table)
        if table.round.paused_at is None:
            order.log(Action.Kind.PAUSE, table=table.row)
            deadlines.pause(table)


@transaction.atomic
def pause_as_found(order: Order, table_id: int) -> None:
    """For a table that has not been served for a while: `pause` would take its overdue steps."""
    lock_in_order(Table.objects.filter(pk=table_id))
    running = Round.objects.filter(pk=table_id, paused_at=None).exclude(phase=Phase.CLOSED)
    if round_ := running.first():
        now = order.clock()
        # As of its first deadline, so that the later ones keep their distance from it.
        running.update(paused_at=min(now, round_.wake_at or now))
        with order.at(table_id) as table:
            order.log(Action.Kind.PAUSE, table=table.row)
            deadlines.pause(table)


def resume(order: Order, table_id: int) -> None:
    """Every deadline is as far off as it was at the pause."""
    with order.at(table_id) as table:
        if table.round.paused_at:
            order.log(Action.Kind.RESUME, table=table.row)
            deadlines.resume(table)


def announce(order: Order, table_id: int, text: str, *, table_only: bool = False) -> None:
    """Unless it is `table_only`, the TV of the table's night shows it too."""
    text = tidy_within(text, LONGEST_ANNOUNCEMENT) or ""
    if not text:
        length = gettext("An announcement has 1 to %(most)s characters.")
        raise ValidationError(length % {"most": LONGEST_ANNOUNCEMENT})
    with order.at(table_id) as table:
        order.log(Action.Kind.ANNOUNCE, text, table=table.row)
        at = show.milliseconds(table.now)
        table.round.announcement = Announcement(text, at, table_only)
        table.tell(events.Announced(text, at))


def new_shoe(order: Order, table_id: int) -> bool:
    """After this hand, or at once if its countdown has not begun. False if one is on its way."""
    with order.at(table_id) as table:
        _require_open(table)
        # A paused shuffle may have come out of a backup, and its cards have been dealt since.
        shuffling = table.round.phase == Phase.SHUFFLING and not table.round.paused_at
        if table.round.new_shoe_wanted or shuffling:
            return False
        order.log(Action.Kind.NEW_SHOE, f"after {table.round.shoe}", table=table.row)
        table.round.new_shoe_wanted = True
        lifecycle.reconsider(table)
        return True


def void(order: Order, table_id: int, hand: int) -> None:
    """`hand` is the one that the host saw: a slow confirmation must not void the next."""
    order.require_reason()
    with order.at(table_id) as table:
        round_ = table.round
        action = order.log(Action.Kind.VOID, f"hand {hand}", table=table.row)
        if round_.hand != hand or round_.phase not in HAND_OPEN:
            raise ValidationError(f"Hand {hand} is no longer open. A settled hand can be reversed.")
        mentions.note(action, (stack.guest for stack in table.seats.values()))
        shown = asdict(show.face_up(table))
        if (held := show.held_card(table)) and held.face:
            shown[held.side].append(held.face)
        VoidHand.objects.create(
            table=table.row,
            number=hand,
            shoe=round_.shoe,
            position=max(round_.position, round_.shoe.order.first_position)
            if round_.shoe.sealed
            else 0,
            spent=round_.drawn,
            shown=shown,
            stakes=[
                {"seat": seat, "guest": stack.guest_id, "bets": stack.bets}
                for seat, stack in table.seated()
                if stack.bets
            ],
            action=action,
        )
        lifecycle.void_hand(table)


def _require_open(table: TableState) -> None:
    if table.round.phase == Phase.CLOSED:
        raise ValidationError(f"{table.row} is closed.")
