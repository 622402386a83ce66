"""A new shoe, shown shuffled, cut and burned. Pauses are seconds at pace 1."""

from datetime import datetime
from typing import Final

from table.models import Phase, Shoe, Step, Table
from table.play import public
from table.play.calls import call
from table.play.locked import LockedTable, Message
from table.rules import shoe as shoe_rules

SHUFFLE: Final = 3.0
CUT: Final = 1.8
BURN: Final = 3.5


def store(table: Table, number: int, order: shoe_rules.Shoe, now: datetime) -> Shoe:
    return Shoe.objects.create(
        table=table,
        number=number,
        secret_order=" ".join(order.cards),
        rehearsal=order.rehearsal,
        opened_at=now,
    )


def shuffle(table: LockedTable) -> None:
    round_ = table.round
    order = shoe_rules.shuffled(table.chance)
    round_.shoe = store(table.row, round_.shoe.number + 1, order, table.now)
    round_.phase, round_.position = Phase.SHUFFLING, 0
    table.emit("shoe", **public.shoe(table))
    _show(table, call("shuffle"))
    table.schedule(Step.CUT, SHUFFLE)


def cut(table: LockedTable) -> None:
    _show(table, call("cut"))
    table.schedule(Step.BURN, CUT)


def burn(table: LockedTable) -> None:
    order = table.round.shoe.order
    table.round.position = order.first_position
    _show(table, call("burn", card=order.cards[0], count=order.burned))
    table.schedule(Step.OPEN, BURN)


def _show(table: LockedTable, said: Message) -> None:
    table.emit("shuffling", supply=public.supply(table))
    table.call(said)
