"""A decision is all or nothing, no edit is lost, and many tables are written together."""

from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from typing import get_args, get_origin

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from msgspec import Struct, structs

from table.books import audit
from table.live.dealers.database import do_together
from table.live.dealers.mail import Agenda, Request
from table.models import Action, ChatLine, Entry, Round, Shoe, Stack, Table
from table.play import commands, pit, show
from table.play.changes import changing
from table.play.chips import ledger
from table.play.hand import shuffling
from table.play.public import calls
from table.play.refusals import NotSeated
from table.play.seats import seating
from table.play.state import RoundState, StackState
from table.play.store import loading
from table.play.store.undoing import TransactionLost
from tests.play.test_query_counts import bet, statements
from tests.rig.felt import BANKER_WINS, Felt, everything_stored, plain
from tests.rig.keeper import Keeper
from tests.rig.party import Party

# The last is counted in its row, by whoever edits the guest.
NOT_PLAYED = {"id", "table", "guest_edits"}


def in_memory(table, stack):
    stack.chips -= 500
    stack.bets["tie"] = 500
    table.round.squeezers["player"] = stack.guest_id
    table.row.side_bets.append("big")
    table.reseated.add(stack.guest_id)
    table.call(calls.NoMoreBets())
    ledger.move(table, stack, Entry.Kind.GIFT, 700)


def in_the_database(table, stack):
    in_memory(table, stack)
    ChatLine.objects.create(table=table.row, guest=stack.guest, text="Lost", at=table.now)
    shuffling.end_shoe(table, Shoe.Ending.HOST)
    shuffling.open_shoe(table)
    seating.leave(table, stack)
    assert Stack.objects.get(pk=stack.pk).seat is None


def command(change, then=None):
    class Meddle(commands.Command, frozen=True, tag="meddle"):
        def by_seated(self, table, stack):
            change(table, stack)
            if then:
                raise then

    return Meddle()


def asks(guest, *asked):
    return [Request(guest.socket, guest.tag, "1", one) for one in asked]


@pytest.mark.parametrize("change", [in_memory, in_the_database])
def test_a_command_that_changes_things_and_then_refuses_leaves_no_trace(change):
    felt = Felt()
    mei = felt.guest(seat=1)
    stored, shown, heard = everything_stored(), felt.snapshot, len(felt.heard)
    report = felt.decide(requests=asks(mei, command(change, NotSeated)))
    assert [refusal.code for _, refusal in report.answers] == ["not_seated"]
    assert (everything_stored(), felt.heard[heard:], report.snapshot_for) == (stored, [], set())
    assert plain(show.snapshot(report.table)) == shown


@pytest.mark.parametrize("change", [in_memory, in_the_database])
def test_the_commands_round_a_refused_one_stand(change):
    felt = Felt(BANKER_WINS * 2, pace=0)
    mei = felt.guest(seat=1)
    hand = [bet(20), commands.Ready(1)]
    felt.decide(requests=asks(mei, *hand, command(change, NotSeated), bet(5, hand=2)))
    assert (mei.chips, mei.stack.bets) == (1000 + 19 - 1 - 6, {"banker": 500, "tie": 100})
    versions = [message["version"] for message in felt.heard]
    assert versions == list(range(versions[0], felt.round.version + 1))
    assert list(audit.faults()) == []


@pytest.mark.parametrize("change", [in_memory, in_the_database])
def test_a_command_that_changes_things_and_then_fails_leaves_the_table_as_it_was(change):
    felt = Felt()
    mei = felt.guest(seat=1)
    with changing(felt.pk, felt.clock, felt.chance) as table:
        stored, shown = everything_stored(), show.snapshot(table)
        stack = table.stack_of(mei.tag)
        with pytest.raises(KeyError):
            commands.perform(table, mei.tag, command(change, KeyError))
        assert (show.snapshot(table), table.seats[1] is stack) == (shown, True)
    assert everything_stored() == stored


def test_an_edit_inside_a_json_field_is_stored():
    felt = Felt()
    mei = felt.guest(seat=1)
    felt.decide(requests=asks(mei, command(in_memory)))
    assert (mei.stack.bets, felt.round.squeezers) == ({"tie": 500}, {"player": mei.tag})
    assert Table.objects.get().side_bets == ["big"]


def test_an_edit_that_was_written_before_a_query_still_makes_other_processes_read_again():
    felt = Felt()
    mei = felt.guest(seat=1)
    with changing(felt.pk, felt.clock) as table:
        table.seats[1].squeezes = False
        assert not mei.stack.squeezes
    assert not felt.decide().table.seats[1].squeezes


def can_change(kind):
    if isinstance(kind, type) and issubclass(kind, Struct):
        fields = structs.fields(kind)
        return not kind.__struct_config__.frozen or any(can_change(one.type) for one in fields)
    return (get_origin(kind) or kind) in (dict, list, set) or any(map(can_change, get_args(kind)))


@pytest.mark.parametrize(("state", "model"), [(RoundState, Round), (StackState, Stack)])
def test_the_state_has_every_column_and_nothing_that_a_shallow_copy_would_share(state, model):
    fields = {field.name: field.type for field in structs.fields(state)}
    assert {field.name for field in model._meta.concrete_fields} - fields.keys() <= NOT_PLAYED
    for name, kind in fields.items():
        inside = get_args(kind) if get_origin(kind) in (dict, list) else [kind]
        assert not any(map(can_change, inside)), name


def test_two_guests_can_swap_seats_in_one_batch():
    felt = Felt()
    ana, mei = felt.seat(1, 2)
    moves = [(ana, 3), (mei, 1), (ana, 2)]
    felt.decide(requests=[one for guest, seat in moves for one in asks(guest, commands.Sit(seat))])
    assert (ana.seat, mei.seat) == (2, 1)


def test_a_call_that_only_a_newer_worker_knows_does_not_stop_the_table():
    felt = Felt()
    Round.objects.update(calls=[{"call": "from_a_later_release"}])
    assert loading.load(felt.pk).round.calls == ()


class Tick:
    """One guest at each table, and a process that keeps them all."""

    def __init__(self, felts):
        self.guests = [felt.guest(seat=1) for felt in felts]
        self.keepers = [Keeper(felt.pk, felt.lease, felt.clock, felt.chance) for felt in felts]
        self.heard = [None] * len(felts)
        self(*[[]] * len(felts))

    def __call__(self, *requests):
        each = zip(self.keepers, requests, self.heard, strict=True)
        batches = [keeper.batch(Agenda(requests=own), {}, heard) for keeper, own, heard in each]
        with transaction.atomic():
            outcomes = do_together(batches)
        for index, outcome in enumerate(outcomes):
            if not isinstance(outcome, Exception):
                self.keepers[index].committed(outcome)
                self.heard[index] = outcome.revision
        return outcomes

    def all_ask(self, *asked):
        return self(*(asks(guest, *asked) for guest in self.guests))


def test_thirty_tables_take_no_more_statements_than_three():
    def cost(tables):
        tick = Tick([Felt(BANKER_WINS * 2, pace=0) for _ in range(tables)])
        bets = statements(lambda: tick.all_ask(bet(5)))
        hands = statements(lambda: tick.all_ask(commands.Ready(1)))
        assert {guest.chips for guest in tick.guests} == {1000 + 4.75 - 1}
        return bets, hands

    bets, hands = cost(3)
    assert bets == ["SELECT", "UPDATE", "UPDATE", "INSERT"]
    assert cost(30) == (bets, hands)
    assert list(audit.faults()) == []


def overdraw(table, stack):
    stack.owed = stack.chips + 1


def speak_and_overdraw(table, stack):
    ChatLine.objects.create(table=table.row, guest=stack.guest, text="Lost", at=table.now)
    overdraw(table, stack)


@pytest.mark.parametrize("change", [overdraw, speak_and_overdraw])
@pytest.mark.parametrize("last", [[], [commands.Chat("Heard")]], ids=["quiet", "then a query"])
def test_a_table_whose_row_cannot_be_written_spoils_no_other(change, last):
    tick = Tick([Felt() for _ in range(3)])
    ana, mei, jun = tick.guests
    first, failure, third = tick(
        asks(ana, bet(5)), asks(mei, bet(6), command(change)), asks(jun, bet(7), *last)
    )
    assert (first.wrote, type(failure), third.wrote) == (True, IntegrityError, True)
    assert [guest.stack.staked for guest in tick.guests] == [600, 0, 800]
    assert [line.text for line in ChatLine.objects.all()] == [one.text for one in last]
    tick([], asks(mei, bet(9)), [])
    assert (mei.stack.staked, list(audit.faults())) == (1000, [])


@pytest.mark.parametrize("order", [1, -1], ids=["after its batch", "before its batch"])
def test_a_guest_is_stood_up_at_another_table_of_the_same_tick(order):
    tick = Tick(Party().felts[::order])
    goes, stays = tick.guests[::order]
    requests = [asks(goes, bet(5)), asks(goes, commands.Sit(2)) + asks(stays, bet(5))][::order]
    tick(*requests)
    tick([], [])
    assert (goes.seat, stays.felt.seats[2]["stack"]) == (None, 100_000)
    assert [len(keeper.kept.seats) for keeper in tick.keepers][::order] == [0, 2]
    assert list(audit.faults()) == []


def write_what_cannot_be_prepared(table, stack):
    """Django then dooms the transaction, though no statement has run."""
    ChatLine.objects.create(table=table.row, guest=stack.guest, text="Lost", at="no time")


def test_a_write_that_fails_before_its_statement_spoils_no_other_table():
    tick = Tick([Felt() for _ in range(3)])
    ana, mei, jun = tick.guests
    first, failure, third = tick(
        asks(ana, bet(5), commands.Chat("Heard")),
        asks(mei, command(write_what_cannot_be_prepared)),
        asks(jun, bet(7)),
    )
    assert (first.wrote, ana.stack.staked) == (True, 600)
    assert (type(failure), third.wrote, jun.stack.staked) == (ValidationError, True, 800)


def test_a_transaction_that_django_has_doomed_answers_nobody():
    def swallow(table, stack):
        with suppress(ValidationError):
            write_what_cannot_be_prepared(table, stack)

    tick = Tick([Felt() for _ in range(2)])
    ana, mei = tick.guests
    with pytest.raises(TransactionLost):
        tick(asks(ana, bet(5), commands.Chat("Lost")), asks(mei, command(swallow)))


def write_nonsense(table, stack):
    ChatLine.objects.create(table=table.row, guest=stack.guest, at="soon")


def test_a_write_that_fails_before_it_is_sent_spoils_no_other_table():
    tick = Tick([Felt(), Felt()])
    ana, mei = tick.guests
    first, failure = tick(
        asks(ana, bet(5), commands.Chat("Hi")), asks(mei, command(write_nonsense))
    )
    assert (first.wrote, type(failure), ana.stack.staked) == (True, ValidationError, 600)


def test_an_edit_inside_a_block_that_is_rolled_back_is_not_taken_for_written():
    def edit(table, stack):
        with suppress(KeyError), transaction.atomic():
            stack.squeezes = False
            Stack.objects.count()
            raise KeyError

    felt = Felt()
    mei = felt.guest(seat=1)
    report = felt.decide(requests=asks(mei, command(edit)))
    assert report.table.seats[1].squeezes is mei.stack.squeezes is False


def test_a_container_of_any_kind_is_still_watched_after_a_refusal():
    felt = Felt()
    mei = felt.guest(seat=1)
    with changing(felt.pk, felt.clock) as table:
        side_bets, stack = table.row.side_bets, table.seats[1]
        bets = stack.bets = Counter(tie=100)
        Stack.objects.count()
        with pytest.raises(NotSeated):
            commands.perform(table, mei.tag, command(lambda *_: None, NotSeated))
        side_bets.append("big")
        bets["tie"] += 100
    assert (Table.objects.get().side_bets, mei.stack.bets) == (["big"], {"tie": 200})


def test_a_change_at_another_table_that_is_undone_is_not_announced(
    django_capture_on_commit_callbacks,
):
    felt, other = Felt(), Felt()
    mei = felt.guest(seat=1)
    lock = command(lambda *_: pit.change_table(other.pk, {"locked": True}, felt.clock), NotSeated)
    with django_capture_on_commit_callbacks() as announcements:
        felt.decide(requests=asks(mei, lock))
    assert (announcements, Table.objects.filter(locked=True).count()) == ([], 0)


def test_a_table_that_cannot_be_written_is_not_taken_for_an_order_sent_twice():
    felt = Felt()
    felt.guest(seat=1)

    def overdraw_and_log():
        with felt.order().at(felt.pk) as table:
            overdraw(table, table.seats[1])
            felt.order().log(Action.Kind.PAUSE)

    with pytest.raises(IntegrityError):
        overdraw_and_log()


def test_a_time_in_any_zone_is_stored_as_the_same_instant():
    felt = Felt()
    time = datetime(2030, 6, 1, 8, 30, 0, 5, timezone(timedelta(hours=8)))
    with changing(felt.pk, felt.clock) as table:
        table.round.opened_at = time
    assert Round.objects.filter(opened_at=time).exists()
