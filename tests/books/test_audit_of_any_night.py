"""The audit raises no false alarm, whatever guests and hosts do and whenever they do it."""

from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.core.exceptions import ValidationError

from table.books import audit
from table.models import Entry, Hand, Phase, Stack
from table.play import commands
from table.play.hand import steps
from table.play.house import guests
from table.play.pit import chips, floor, tournaments
from table.play.refusals import Refusal
from table.rules.seats import SEATS
from tests.books.night import Party


def wander(seed, moves):
    party, dice = Party(seed), Random(seed)
    night = party.night(stack=40, commission_boxes=True, side_bets=["big"], pace=seed % 2)
    tables = list(night.tables.all())
    people = [guests.welcome(f"Guest {number}")[0] for number in range(5)]

    def seated():
        return list(Stack.objects.filter(seat__isnull=False, guest__style="").order_by("pk"))

    def as_a_guest(command):
        for stack in dice.sample(seated(), min(len(seated()), 1)):
            party.do(stack.table, stack.guest, command)

    def play():
        table = dice.choice(tables)
        for stack in table.stacks.filter(seat__isnull=False, guest__style="").order_by("pk"):
            bet = dice.choice([{"banker": 15}, {"player": 5, "big": 3}, {"tie": 1}, {}])
            with suppress(Refusal):
                party.bet(table, stack.guest, **bet)
        with party.at(table) as locked:
            if locked.round.phase == Phase.BETTING:
                steps.call_time(locked)
        for _ in range(dice.choice([0, 1, 2, 5, 9, 30, 30])):
            with party.at(table) as locked:
                party.now = max(party.now, locked.round.step_at or party.now)

    def reopen():
        table = dice.choice(tables)
        party.change(table, closed=True)
        party.change(table, closed=False)

    def any_of(model):
        rows = list(model.objects.order_by("pk"))
        return dice.sample(rows, min(len(rows), 1))

    def sit():
        party.do(dice.choice(tables), dice.choice(people), commands.Sit(dice.choice(SEATS)))

    choices = {
        play: 12,
        sit: 8,
        reopen: 0.4,
        lambda: as_a_guest(commands.Leave()): 2,
        lambda: as_a_guest(commands.FreshStack()): 2,
        lambda: as_a_guest(commands.Company(on=True)): 0.5,
        lambda: party.void(dice.choice(tables)): 3,
        lambda: party.change(dice.choice(tables), commission_boxes=dice.random() < 0.6): 1,
        lambda: floor.new_shoe(party.order(), dice.choice(tables).pk): 1,
        lambda: [chips.give(party.order(), s, dice.choice([725, -300])) for s in any_of(Stack)]: 1,
        lambda: [chips.reverse(party.order(), hand) for hand in any_of(Hand)]: 1,
        lambda: tournaments.start_tournament(party.order(), night, 4, 20): 1,
        lambda: tournaments.stop_tournament(party.order(), night): 0.4,
        lambda: tournaments.end_tournament(party.order(), night): 2,
    }
    for number, move in enumerate(dice.choices(list(choices), list(choices.values()), k=moves)):
        party.now += timedelta(milliseconds=1)
        with suppress(Refusal, ValidationError):
            move()
        yield number


@pytest.mark.long
@pytest.mark.django_db
@pytest.mark.parametrize("seed", [4, 9])
def test_the_books_agree_all_through_a_random_night(seed):
    for move in wander(seed, 120):
        if move % 8 == 7:
            assert list(audit.faults()) == [], move
    assert len({*Entry.objects.values_list("kind")}) >= 10


@pytest.mark.django_db
def test_a_contestant_who_ran_out_of_chips_may_have_the_loss_reversed_at_another_table():
    party = Party()
    night = party.night(minimum=10)
    one, two = night.tables.all()
    ann = party.seat(one, "Ann", 1)
    tournaments.start_tournament(party.order(), night, 2, 10)
    party.bet(one, ann, player_pair=10)
    party.deal(one)
    assert ann.stacks.get().chips == 0
    party.deal(one)
    tournaments.end_tournament(party.order(), night)
    party.do(one, ann, commands.Leave())
    party.do(two, ann, commands.Sit(1))
    chips.reverse(party.order(), one.hands.get(number=1))
    assert list(audit.faults()) == []
