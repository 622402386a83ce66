"""Chips moved by a host: gifts, takings back, and the reversal of a settled hand."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext
from msgspec import UNSET, UnsetType

from table.models import Action, Entry, Hand, Purse, Stack, Table, Tournament, Wager
from table.models.tables import MOST_CHIPS
from table.play.chips import ledger, purses
from table.play.house import guests
from table.play.pit import mentions
from table.play.pit.orders import Order
from table.play.public import events
from table.play.show import announce
from table.play.state import StackState, TableState
from table.play.store import loading
from table.play.store.locks import lock_in_order
from table.rules.amounts import CHIP, in_chips, so_many_chips


@transaction.atomic
def give(order: Order, stack: Stack, amount: int) -> None:
    """Give hundredths of a chip or, with a negative amount, take them."""
    order.require_reason()
    if not 0 < abs(amount) <= MOST_CHIPS * CHIP:
        limits = gettext("The amount must be from 0.01 to %(most)s chips.")
        raise ValidationError(limits % {"most": f"{MOST_CHIPS:,}"})
    logged, posted = (
        (Action.Kind.GIVE, Entry.Kind.GIFT) if amount > 0 else (Action.Kind.TAKE, Entry.Kind.TAKEN)
    )
    _lock_night(stack.table)
    with _holding(order, stack) as (table, held):
        action = order.log(logged, in_chips(abs(amount)), table=table.row, guest=held.guest)
        _require_chips(held, -amount)
        ledger.move(table, held, posted, amount, action=action)
        _tell(table, held, "gift", amount)


@transaction.atomic
def reverse(order: Order, hand: Hand) -> None:
    """Put every guest back as if the hand had not been played. Its record and its marks stay."""
    order.require_reason()
    _lock_night(hand.table)
    if Action.objects.filter(reversed_hand=hand).exclude(key=order.key).exists():
        raise ValidationError(f"Hand {hand.number} has already been reversed.")
    running = Tournament.objects.filter(night__tables=hand.table, ended=False, tables_left__gt=0)
    if running.exclude(pk=hand.terms.get("tournament") or 0).exists():
        raise ValidationError(
            f"Hand {hand.number} is from before the tournament, whose stacks must stay equal. "
            "Reverse it after the podium."
        )
    action = order.log(Action.Kind.REVERSE, str(hand), table=hand.table, reversed_hand=hand)
    wagers: dict[Stack, list[Wager]] = defaultdict(list)
    for wager in hand.wagers.select_related("stack__guest", "hand"):
        wagers[wager.stack].append(wager)
    mentions.note(action, (stack.guest for stack in wagers))
    for stack, own in wagers.items():
        gain = sum(wager.stake - wager.returned for wager in own)
        with _holding(order, stack) as (table, held):
            _require_chips(held, -gain)
            # Losses first, so that the stack can always cover the wins.
            for wager in sorted(own, key=lambda wager: wager.returned - wager.stake):
                ledger.reverse(table, held, wager, action)
            _tell(table, held, "reversal", gain, hand=hand.number)


def _lock_night(row: Table) -> None:
    """So that no guest's chips can go to another table while they are being looked for."""
    lock_in_order(row.night.tables.all() if row.night else Table.objects.filter(pk=row.pk))


@contextmanager
def _holding(order: Order, stack: Stack) -> Iterator[tuple[TableState, StackState]]:
    """The stack that has this guest's chips, locked. In a night, that may be at another table."""
    seated = Purse.objects.filter(night__tables=stack.table_id, guest=stack.guest_id)
    if table_id := seated.values_list("table", flat=True).first():
        stack = Stack.objects.get(table=table_id, guest=stack.guest_id)
    with order.at(stack.table_id) as table:
        held, _ = loading.stack(table, stack.guest)
        with purses.on_the_table(table, held):
            yield table, held
    # Their page at another of the night's tables shows the same stack.
    siblings = Table.objects.filter(night__tables=table.row, pk__in=guests.tables_of(held.guest))
    for row in siblings.exclude(pk=table.row.pk):
        with order.at(row.pk) as other:
            other.reseated.add(held.guest_id)


def _require_chips(stack: StackState, amount: int) -> None:
    if amount > stack.spare:
        raise ValidationError(
            f"{stack.guest} has {so_many_chips(stack.spare)} not bet or owed, "
            f"and this would take {in_chips(amount)}."
        )


def _tell(
    table: TableState,
    stack: StackState,
    kind: Literal["gift", "reversal"],
    amount: int,
    hand: int | UnsetType = UNSET,
) -> None:
    table.reseated.add(stack.guest_id)
    if stack.seat:
        table.tell(events.ChipsAdjusted(stack.seat, kind, amount, hand))
        announce.seat(table, stack)
