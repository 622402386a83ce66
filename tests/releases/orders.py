"""What the host does in a recorded conversation, by today's code. A name here must stay."""

import json
import sys

from table.models import Claim, Guest, Stack, Table
from table.play import pit
from table.play.changes import changing
from table.play.pit import attendees, chips, finals, floor, people, tournaments


def _hurry(order, row):
    with changing(row.pk) as table:
        table.round.step_at = table.now


def _guest(name):
    return Guest.objects.get(name=name, stacks__table__slug="paused")


ORDERS = {
    "hurry": _hurry,
    "change": lambda order, row, settings: pit.change_table(row.pk, settings),
    "pause": lambda order, row: floor.pause(order, row.pk),
    "resume": lambda order, row: floor.resume(order, row.pk),
    "announce": lambda order, row, text: floor.announce(order, row.pk, text),
    "void": lambda order, row, hand: floor.void(order, row.pk, hand),
    "new_shoe": lambda order, row: floor.new_shoe(order, row.pk),
    "give": lambda order, row, name, amount: chips.give(
        order, Stack.objects.get(table=row, guest=_guest(name)), amount
    ),
    "reverse": lambda order, row, hand: chips.reverse(order, row.hands.get(number=hand)),
    "tournament": lambda order, row, *terms: tournaments.start_tournament(order, row.night, *terms),
    "end_tournament": lambda order, row: tournaments.end_tournament(order, row.night),
    "tournament_with_a_final": lambda order, row, hands, stack, final: tournaments.start_tournament(
        order, row.night, hands, stack, final=tournaments.FinalTable(*final), secret_hands=1
    ),
    "start_final": lambda order, row: finals.start_final(order, row.night),
    "give_in_the_night": lambda order, row, name, amount: attendees.give(
        order, row.night, _guest(name), amount
    ),
    "mute": lambda order, row, name: people.mute(order, _guest(name), muted=True),
    "ban": lambda order, row, name: people.ban(order, _guest(name)),
    "return_seat": lambda order, row: people.return_seat(order, Claim.objects.get(table=row)),
}


def obey():
    """Run by `casino shell`, with an order on each line of its input."""
    for slug, name, *details in map(json.loads, sys.stdin):
        ORDERS[name](pit.Order("boss", "A reason"), Table.objects.get(slug=slug), *details)
        print("done", flush=True)
