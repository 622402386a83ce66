"""A program as it was written for 0.1.0, where this file passes too."""

import json
from datetime import UTC, datetime

import pytest
from django.db import transaction
from table.play.locked import LockedTable
from table.play.public.cards import squeeze

from table.books import audit
from table.models import Commit, Entry, Round, Stack, Table
from table.play import (
    betting,
    calls,
    commands,
    dealing,
    guests,
    ledger,
    pit,
    public,
    rounds,
    rows,
    seating,
    settlement,
)
from table.play.changes import changing, lock_in_order
from table.play.pit import chips
from table.rules.hand import Side

pytestmark = pytest.mark.django_db


def clock():
    return datetime(2030, 1, 1, tzinfo=UTC)


@pytest.fixture
def row():
    return pit.open_table(Table(slug="old"), ["2S", "9H", "3D", "KC"] * 3, clock)


@pytest.fixture
def mei(row):
    guest, _ = guests.welcome("Mei")
    with changing(row.pk, clock) as table:
        seating.sit(table, guest, 3)
    return guest


def test_it_plays_a_hand_step_by_step(row, mei):
    with changing(row.pk, clock) as table:
        stack = table.stack_of(mei.pk)
        betting.place(table, stack, {"banker": 2000})
        assert table.messages[-1]["bets"] == public.seat(stack)["bets"] == {"banker": 2000}
        assert (stack.attending, table.guest(mei.pk).name) == (True, "Mei")
        rounds.close_bets(table)
        dealing.draw(table)
        while not squeeze(table):
            table.now = table.round.step_at
            rounds.advance(table)
        commands.perform(table, mei.pk, commands.Turn(1, Side.BANKER, 0))
        assert public.face_up(table) == {"player": ["2S", "3D"], "banker": ["9H"]}
        dealing.turn_when_due(table)
        settlement.settle(table)
        assert (table.round.phase, len(table.settled_hands())) == ("paying", 1)
        assert calls.result(table.secret_hand) == table.messages[-1]["calls"]
    assert (Stack.objects.get().chips, list(audit.faults())) == (101_900, [])


def test_it_locks_changes_and_saves_a_table_by_itself(row, mei):
    with transaction.atomic():
        assert lock_in_order(Table.objects.all()) == [row]
        table = LockedTable(row.pk, clock)
        table.row.locked = True
        stack = table.stack_for(Stack.objects.get())
        ledger.move(table, stack, Entry.Kind.FRESH_STACK, 100_000)
        seating.announce(table, stack)
        table.emit("announcement", text="Hello", at=0)
        table.call(calls.call("place_bets"))
        commit = table.save()
    told = json.loads(commit.messages)
    assert [message["type"] for message in told] == ["seat", "announcement", "call"]
    with transaction.atomic():
        assert table.lock_again()
        assert table.save() is None
        shown = json.loads(json.dumps(public.snapshot(LockedTable(row.pk, clock))))
        assert public.you(table, [mei.pk])[mei.pk]["stack"] == 200_000
    assert (shown["type"], shown["version"]) == ("snapshot", told[-1]["version"])
    assert (shown["table"]["locked"], shown["calls"]) == (True, [{"call": "place_bets"}])


def test_it_has_rows_of_its_own_watched_and_written(row):
    guest, _ = guests.welcome("Mei")
    stack = Stack.objects.create(table=row, guest=guest)
    with pit.Order("boss", clock=clock).at(row.pk) as table:
        table.watch(stack)
        ledger.move(table, stack, Entry.Kind.FIRST_STACK, 100_000)
    assert Stack.objects.get().chips == Entry.objects.get().amount == 100_000
    round_ = Round.objects.get()
    round_.withdraw_hand()
    rows.update(round_, ("hand", "withdrawn"))
    assert Round.objects.values_list("hand", "withdrawn").get() == (0, True)


def test_it_takes_a_stack_in_play_for_its_row_and_json_for_dictionaries(row, mei):
    with changing(row.pk, clock) as table:
        stack = table.stack_of(mei.pk)
        assert isinstance(table, LockedTable)
        assert Entry.objects.get(stack=stack) == stack.entries.get(stack_id=stack.id)
        assert (table.round.terms["minimum"], table.round.terms.get("tournament")) == (500, None)
        assert table.round.calls[0]["call"] == "place_bets"
        table.messages.append({"type": "note"})
    assert table.messages == json.loads(Commit.objects.last().messages) == [{"type": "note"}]
    chips.give(pit.Order("boss", "A test", clock=clock), stack, 500)
    assert Stack.objects.get().chips == 100_500


def test_it_extends_a_locked_table_and_reads_what_it_has_not_saved(row, mei):
    class Mine(LockedTable):
        def deal(self):
            rounds.close_bets(self)
            while self.round.phase != "paying":
                self.now = self.round.step_at
                rounds.advance(self)

    with transaction.atomic():
        table = Mine(row.pk, clock)
        betting.place(table, table.seats[3], {"banker": 2000})
        table.deal()
        assert public.snapshot(table)["result"]["payouts"][0]["returned"] == 3900
        table.save()
    assert list(audit.faults()) == []
