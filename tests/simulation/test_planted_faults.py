"""Faults put into the real code, each of which the right check must catch."""

import re
from dataclasses import replace
from functools import partial, wraps
from unittest.mock import patch

import pytest
from django.db import transaction
from django.db.models import F
from msgspec import Struct, structs

from table.admin.reports.bar_chart import Chart
from table.books import booking
from table.live import batch
from table.live.mail import Agenda
from table.play import commands, show
from table.play.chips import ledger
from table.play.hand import deadlines, settlement
from table.play.pit import floor
from table.play.public import parts
from table.play.refusals import Refusal
from table.play.seats import attendance, idlers, seating
from table.play.show import cards, snapshots
from table.play.state import StackState
from table.play.store.transaction import Store
from table.rules.bets import Bet
from tests.rig.keeper import Keeper
from tests.simulation import episode
from tests.simulation.model.promises import Promise

pytestmark = pytest.mark.long

FAULTS = []
LIVELY, STEPS = 3, 120


def planted(owner, name, promise, seed=LIVELY, steps=STEPS):
    """The fault takes the place of that function, which it is given as its first argument.

    Seeds are tried from `seed` on, which only saves time.
    """

    def note(fault):
        FAULTS.append(pytest.param(owner, name, fault, promise, seed, steps, id=fault.__name__))
        return fault

    return note


@planted(ledger, "post", Promise.CHIPS)
def a_wager_is_paid_twice(post, table, wagers):
    post(table, wagers)
    for wager in wagers:
        table.stacks[wager.stack_id].chips += wager.returned


@planted(floor, "void", Promise.CHIPS, seed=1)
def a_void_keeps_the_stakes(void, *arguments):
    with patch.object(StackState, "take_back_bets", lambda stack: setattr(stack, "bets", {})):
        void(*arguments)


@planted(Bet, "settle", Promise.WAGERS)
def a_win_pays_a_hundredth_too_little(settle, *arguments):
    payout = settle(*arguments)
    return replace(payout, won=payout.won - (payout.won > 0))


@planted(Keeper, "decide", Promise.WAGERS)
def a_bet_is_told_ok_and_then_rolled_back(decide, keeper, *arguments):
    with transaction.atomic():
        report = decide(keeper, *arguments)
        done = [request.command for request, refusal in report.answers if not refusal]
        if report.wrote and any(isinstance(one, commands.Bet) and one.bets for one in done):
            transaction.set_rollback(True)
    return report


@planted(Keeper, "decide", Promise.VERSIONS, seed=0)
def a_dealer_with_nothing_to_do_trusts_a_stale_table(decide, keeper, agenda, *arguments):
    can_go_on_with = Store._can_go_on_with

    def trusting(store, table):
        return can_go_on_with(store, table) or (agenda == Agenda() and not table.round.wake_at)

    with patch.object(Store, "_can_go_on_with", trusting):
        return decide(keeper, agenda, *arguments)


@planted(batch, "_missed", Promise.VERSIONS)
def a_version_from_the_other_process_is_skipped(missed, *arguments):
    commits, caught_up = missed(*arguments)
    return [commit for commit in commits if '"type":"bets"' not in commit.messages], caught_up


@planted(snapshots, "face_up", Promise.CARDS, seed=0)
def shown_cards_change_sides_in_a_snapshot(face_up, table):
    shown = face_up(table)
    return parts.Cards(player=shown.banker, banker=shown.player)


@planted(show, "held_card", Promise.SECRETS)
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


@planted(attendance, "sit_out", Promise.SNAPSHOTS, seed=4)
def a_guest_sits_out_with_no_event(sit_out, table, stack, out):
    stack.sitting_out = out


@planted(idlers, "make_way", Promise.SEATS, seed=9)
def an_idler_is_stood_up_as_soon_as_they_are_warned(make_way, table):
    for _, stack in table.seated():
        if stack.stands_at:
            seating.leave(table, stack, "idle")
            return True
    return make_way(table)


@planted(commands, "perform", Promise.COMMANDS)
def a_refused_command_leaves_a_mark(perform, table, guest_id, command):
    try:
        perform(table, guest_id, command)
    except Refusal:
        if stack := table.stack_of(guest_id):
            stack.bet_version += 1
        raise


@planted(deadlines, "mend", Promise.PROGRESS, seed=5)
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
    for seed in range(start, start + 30):
        try:
            episode.play(seed, steps)
        except episode.Failure as failure:
            return failure
    pytest.fail("The fault was never noticed.")


@pytest.mark.parametrize(("owner", "name", "fault", "promise", "seed", "steps"), FAULTS)
def test_a_planted_fault_breaks_its_own_promise(
    monkeypatch, owner, name, fault, promise, seed, steps
):
    plant(monkeypatch, owner, name, fault)
    failure = first_failure(seed, steps)
    assert failure.promise is promise, failure


def test_a_failure_tells_its_story_and_how_to_see_it_again(monkeypatch):
    plant(monkeypatch, ledger, "post", a_wager_is_paid_twice)
    story = str(first_failure(LIVELY))
    seed, steps = re.search(r'make simulate ARGS="--seed (\d+) --steps (\d+)"$', story).groups()
    assert re.match(rf"Seed {seed} broke a promise at step \d+: chips are conserved", story)
    assert "takes a turn" in story
    with pytest.raises(episode.Failure) as again:
        episode.play(int(seed), int(steps))
    assert str(again.value) == story
