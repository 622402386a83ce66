"""Faults put into the real code, each of which the right check must catch."""

import re
import sqlite3
from contextlib import suppress
from dataclasses import replace
from functools import partial, wraps
from unittest.mock import patch

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from msgspec import Struct, structs

from table.admin.reports.bar_chart import Chart
from table.books import booking
from table.live.dealers import batch, database
from table.live.dealers.batch import Batch
from table.live.dealers.mail import Agenda
from table.live.dealers.report import Report
from table.models import Commit, Round
from table.play import commands, show
from table.play.chips import ledger
from table.play.hand import deadlines, settlement, squeeze
from table.play.pit import floor
from table.play.public import parts
from table.play.refusals import Refusal
from table.play.seats import attendance, idlers, seating
from table.play.show import cards, snapshots
from table.play.state import StackState
from table.play.store.transaction import Store
from table.rules import placing
from table.rules.bets import Bet
from tests.simulation import episode
from tests.simulation.evening import Evening
from tests.simulation.model.promises import Promise
from tests.simulation.moves import machines

pytestmark = pytest.mark.long

FAULTS = []
LIVELY, MANY_TABLES, STEPS = 3, 8, 120
# What a stale table breaks first depends on what it has missed.
STALE = {Promise.VERSIONS, Promise.CONSTRAINTS, Promise.COMMANDS, Promise.WAGERS}


def planted(owner, name, promise, seed=LIVELY, steps=STEPS):
    """The fault takes the place of that function, which it is given as its first argument.

    Seeds are tried from `seed` on, which only saves time.
    """

    def note(fault):
        promises = promise if isinstance(promise, set) else {promise}
        FAULTS.append(pytest.param(owner, name, fault, promises, seed, steps, id=fault.__name__))
        return fault

    return note


@planted(ledger, "post", Promise.CHIPS)
def a_wager_is_paid_twice(post, table, wagers):
    post(table, wagers)
    for wager in wagers:
        table.stacks[wager.stack_id].chips += wager.returned


@planted(floor, "void", Promise.CHIPS, seed=5)
def a_void_keeps_the_stakes(void, *arguments):
    with patch.object(StackState, "take_back_bets", lambda stack: setattr(stack, "bets", {})):
        void(*arguments)


@planted(Bet, "settle", Promise.WAGERS)
def a_win_pays_a_hundredth_too_little(settle, *arguments):
    payout = settle(*arguments)
    return replace(payout, won=payout.won - (payout.won > 0))


@planted(database, "do_together", Promise.WAGERS)
def a_bet_is_told_ok_and_then_rolled_back(do_together, jobs):
    with transaction.atomic():
        outcomes = do_together(jobs)
        if len(jobs) == 1 and (report := outcomes[0]).wrote:
            done = [request.command for request, refusal in report.answers if not refusal]
            if any(isinstance(one, commands.Bet) and one.bets for one in done):
                transaction.set_rollback(True)
    return outcomes


@planted(database, "do_together", Promise.COMMANDS, seed=MANY_TABLES)
def the_first_table_of_a_tick_is_committed_by_itself(do_together, jobs):
    first = do_together(jobs[:1])
    if jobs[1:]:
        connection.connection.commit()
        connection.connection.execute("BEGIN")
    return first + do_together(jobs[1:])


@planted(database, "do_together", Promise.SNAPSHOTS, seed=MANY_TABLES)
def a_flush_of_many_leaves_the_calls_in_memory_for_a_crash_to_lose(do_together, jobs):
    sql = connection.connection.execute
    before = sql("SELECT calls, table_id FROM table_round").fetchall()
    outcomes = do_together(jobs)
    for row in before if jobs[1:] else ():
        with suppress(sqlite3.IntegrityError):
            sql("UPDATE table_round SET calls = ? WHERE table_id = ?", row)
    return outcomes


@planted(machines, "fail_after", Promise.VERSIONS, seed=MANY_TABLES)
def the_lost_reports_of_many_tables_count_as_heard(fail_after, evening, tick):
    fail_after(evening, tick)
    for desk, report in tick.reports.items():
        if tick.many and desk.room.latest:
            desk.room.latest.revision = report.revision


@planted(database, "do_together", Promise.ALONE, seed=MANY_TABLES)
def one_tables_failure_fails_the_whole_tick(do_together, jobs):
    with transaction.atomic():
        outcomes = do_together(jobs)
        if failures := [one for one in outcomes if isinstance(one, IntegrityError)]:
            transaction.set_rollback(True)
    return failures[:1] * len(jobs) or outcomes


@planted(Store, "__exit__", {Promise.VERSIONS, Promise.WAGERS}, seed=MANY_TABLES)
def a_table_that_could_not_be_written_is_reported_all_the_same(leave, store, *error):
    leave(store, *error)
    store.failures.clear()


def pass_for_fresh(table):
    if table:
        table.round.revision = Round.objects.get(pk=table.row.pk).revision


@planted(Batch, "decide", Promise.VERSIONS, seed=6)
def a_dealer_with_nothing_to_do_trusts_a_stale_table(decide, batch, store):
    if batch.agenda == Agenda() and batch.kept and not batch.kept.round.wake_at:
        pass_for_fresh(batch.kept)
    return decide(batch, store)


@planted(Evening, "order", STALE)
def a_hosts_change_goes_unnoticed_by_the_dealers(order, evening, *arguments, **options):
    before = evening.rows.rounds
    order(evening, *arguments, **options)
    for table, stored in before.items():
        for desk in evening.desks(table):
            if desk.kept_revision == stored.revision:
                pass_for_fresh(desk.keeper.kept)


@planted(Batch, "decide", STALE, seed=5)
def a_table_is_trusted_because_a_note_kept_its_sockets_up(decide, batch, store):
    if batch.kept and batch.heard:
        batch.kept.round.revision = batch.heard
    return decide(batch, store)


@planted(database, "do_together", STALE, seed=31)
def a_change_by_an_earlier_batch_of_the_tick_goes_unnoticed(do_together, jobs):
    # Not through Django, where it could meet a failure that was meant for the tick.
    revisions = dict(connection.connection.execute("SELECT table_id, revision FROM table_round"))
    decide = Batch.decide

    def trusting(batch, store):
        if batch.kept and batch.kept.round.revision == revisions[batch.table_id]:
            pass_for_fresh(batch.kept)
        return decide(batch, store)

    with patch.object(Batch, "decide", trusting):
        return do_together(jobs)


@planted(Batch, "decide", STALE)
def commands_are_decided_as_if_no_other_process_had_any(decide, batch, store):
    if batch.agenda.requests and batch.kept:
        missed = Commit.objects.filter(table=batch.table_id, revision__gt=batch.heard)
        if missed.filter(messages__contains='"type":"bets"').exists():
            pass_for_fresh(batch.kept)
    return decide(batch, store)


@planted(batch, "_missed", Promise.VERSIONS)
def a_version_from_the_other_process_is_skipped(missed, *arguments):
    commits, caught_up = missed(*arguments)
    return [commit for commit in commits if '"type":"bets"' not in commit.messages], caught_up


@planted(snapshots, "face_up", Promise.CARDS, seed=0)
def shown_cards_change_sides_in_a_snapshot(face_up, table):
    shown = face_up(table)
    return parts.Cards(player=shown.banker, banker=shown.player)


@planted(show, "held_card", Promise.SECRETS, seed=5)
def a_face_is_sent_before_it_lifts(held_card, table):
    lifted, table.round.lifted = table.round.lifted, True
    held = held_card(table)
    table.round.lifted = lifted
    return held


class Hint(Struct, tag="hint"):
    about: str
    version: int = 0


@planted(show, "dealt", Promise.SECRETS)
def the_next_card_slips_into_an_event(dealt, table):
    table.tell(Hint(f"Look out for {table.secret_hand.banker[0]}"))
    return dealt(table)


@planted(cards, "shoe", Promise.SECRETS)
def a_live_seed_is_sent_for_its_commitment(shoe, table):
    return structs.replace(shoe(table), commitment=table.round.shoe.secret_seed)


@planted(Report, "own_snapshot", Promise.SECRET_BETS, seed=7)
def a_snapshot_shows_everyones_secret_bets(own_snapshot, report, guest_id):
    seats = [report.secret_seats.get(seat.tag, seat) for seat in report.snapshot.seats]
    return structs.replace(report.snapshot, seats=seats)


@planted(placing, "order", Promise.PLACES, seed=1)
def a_tie_goes_straight_to_whoever_came_first(order, arrivals, *rounds):
    bare = ({tag: placing.Course(one.net, []) for tag, one in own.items()} for own in rounds)
    return order(arrivals, *bare)


@planted(seating, "call_to_final", Promise.ROUNDS, seed=7)
def a_finalist_from_another_table_is_given_no_seat(call_to_final, table, guest):
    pass


@planted(attendance, "sit_out", Promise.SNAPSHOTS, seed=4)
def a_guest_sits_out_with_no_event(sit_out, table, stack, out):
    stack.sitting_out = out


@planted(idlers, "make_way", Promise.SEATS, seed=14)
def an_idler_is_stood_up_as_soon_as_they_are_warned(make_way, table):
    for _, stack in table.seated():
        if stack.stands_at:
            seating.leave(table, stack, "idle")
            return True
    return make_way(table)


@planted(squeeze, "_share_out_spare_sides", Promise.SQUEEZE, seed=5)
def a_side_that_no_person_has_is_left_to_the_house(share_out, table, chosen):
    return {}


@planted(commands, "perform", Promise.COMMANDS)
def a_refused_command_leaves_a_mark(perform, table, guest_id, command):
    try:
        perform(table, guest_id, command)
    except Refusal:
        if stack := table.stack_of(guest_id):
            stack.bet_version += 1
        raise


@planted(deadlines, "mend", Promise.PROGRESS, seed=11)
def a_clock_set_back_stalls_the_table(mend, table):
    pass


@planted(settlement, "_wagers", Promise.AUDIT)
def a_wager_misreports_what_its_guest_held(wagers, *arguments):
    made = wagers(*arguments)
    for wager in made:
        wager.held_before += 100
    return made


@planted(booking, "net", Promise.FIGURES, seed=4, steps=400)
def the_floor_books_a_reversal_where_it_was_paid(net):
    return F("net")


@planted(booking, "table_of", Promise.FIGURES, seed=4, steps=400)
def the_ledgers_file_books_a_reversal_where_it_was_paid(table_of, entry):
    return entry.stack.table


@planted(Chart, "of", Promise.FIGURES, seed=4, steps=400)
def a_chart_ignores_reversals(of, title, rows):
    return of(title, [(name, replace(figures, reversals=0)) for name, figures in rows])


def plant(monkeypatch, owner, name, fault):
    real = getattr(owner, name)
    faulty = partial(fault, real)
    monkeypatch.setattr(owner, name, wraps(real)(lambda *given, **named: faulty(*given, **named)))


def first_failure(start, steps=STEPS):
    for seed in range(start, start + 60):
        try:
            episode.play(seed, steps)
        except episode.Failure as failure:
            return failure
    pytest.fail("The fault was never noticed.")


@pytest.mark.parametrize(("owner", "name", "fault", "promises", "seed", "steps"), FAULTS)
def test_a_planted_fault_breaks_its_own_promise(
    monkeypatch, owner, name, fault, promises, seed, steps
):
    plant(monkeypatch, owner, name, fault)
    failure = first_failure(seed, steps)
    assert failure.promise in promises, failure


def test_a_failure_tells_its_story_and_how_to_see_it_again(monkeypatch):
    plant(monkeypatch, ledger, "post", a_wager_is_paid_twice)
    story = str(first_failure(LIVELY))
    seed, steps = re.search(r'make simulate ARGS="--seed (\d+) --steps (\d+)"$', story).groups()
    assert re.match(rf"Seed {seed} broke a promise at step \d+: chips are conserved", story)
    assert "a tick of" in story
    with pytest.raises(episode.Failure) as again:
        episode.play(int(seed), int(steps))
    assert str(again.value) == story
