"""Guests and a host who do anything, in any order."""

from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from table.models import Entry, Stack
from table.rules.bets import CLASSIC_BETS
from table.rules.seats import SEATS
from tests.rig.felt import PLAYER_WINS, SIX_CARDS, TIE, Felt
from tests.rig.follower import follow, view

GUESTS = 7
anyone = st.integers(0, GUESTS - 1)
paces = st.sampled_from([0, 0.5, 1])
stakes = st.dictionaries(
    st.sampled_from(list(CLASSIC_BETS)), st.sampled_from([100, 500, 1000]), max_size=2
)
wishes = st.one_of(
    st.tuples(st.just("sit"), st.fixed_dictionaries({"seat": st.sampled_from(SEATS)})),
    st.tuples(st.just("bet"), st.fixed_dictionaries({"bets": stakes})),
    st.tuples(st.sampled_from(["leave", "ready", "pass_shoe", "draw", "fresh_stack"]), st.just({})),
    st.tuples(st.just("sit_out"), st.fixed_dictionaries({"out": st.booleans()})),
    st.tuples(
        st.sampled_from(["company", "squeezes"]), st.fixed_dictionaries({"on": st.booleans()})
    ),
)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(
        pace=paces,
        seed=st.integers(0, 99),
        cards=st.sampled_from([None, PLAYER_WINS + SIX_CARDS + TIE]),
        seated=st.integers(1, GUESTS),
        company=st.booleans(),
    )
    def open_table(self, pace, seed, cards, seated, company):
        self.felt = Felt(cards, seed=seed, pace=pace, maximum=50, stack=12)
        self.state, self.read = view(self.felt.snapshot), 0
        self.guests = self.felt.seat(*SEATS[:seated], *[None] * (GUESTS - seated))
        self.guests[0].do("company", on=company)

    @rule(who=anyone, wish=wishes)
    def ask(self, who, wish):
        guest, (command, fields) = self.guests[who], wish
        if not guest.socket:
            guest.come()
        hand = self.felt.hand
        if guest.ask(command, hand=hand, **fields):
            assert not self.felt.report.wrote
        elif command != "fresh_stack":
            guest.ask(command, hand=hand, **fields)
            assert not self.felt.report.wrote

    @rule(bets=st.lists(stakes, min_size=1, max_size=3))
    def all_bet_and_say_ready(self, bets):
        hand = self.felt.hand
        for number, guest in enumerate(guest for guest in self.guests if guest.socket):
            guest.ask("bet", hand=hand, bets=bets[number % len(bets)])
            guest.ask("ready", hand=hand)

    @precondition(lambda self: self.felt.report.squeeze)
    @rule(command=st.sampled_from(["lift", "turn"]))
    def squeeze(self, command):
        card = self.felt.report.squeeze
        for guest in self.guests:
            if guest.tag == card["tag"]:
                guest.do(command, hand=card["hand"], side=card["side"], index=card["index"])

    @rule(who=anyone)
    def drop_or_return(self, who):
        guest = self.guests[who]
        (guest.drop if guest.socket else guest.come)()

    @rule(seconds=st.sampled_from([1, 3, 8, 25, 299]))
    def wait(self, seconds):
        self.felt.wait(seconds)

    @rule(
        pace=paces,
        minimum=st.sampled_from([1, 5, 10]),
        squeeze=st.sampled_from(["holder", "largest", "off"]),
        company_allowed=st.sampled_from([True, True, False]),
    )
    def change_settings(self, **changes):
        self.felt.change(**changes)

    @invariant()
    def every_stack_is_what_the_ledger_says(self):
        balances = dict.fromkeys(Stack.objects.values_list("pk", flat=True), 0)
        for stack, target, amount in Entry.objects.values_list("stack", "target", "amount"):
            balances[stack] += amount if target == "stack" else -amount
        assert {stack.pk: stack.chips + stack.staked for stack in Stack.objects.all()} == balances

    @invariant()
    def the_events_lead_from_each_snapshot_to_the_next(self):
        heard = self.felt.heard
        self.state = follow(self.state, [*heard[self.read :], self.felt.snapshot])
        self.read = len(heard)

    @invariant()
    def the_shoe_is_at_an_occupied_seat(self):
        assert self.felt.holder in (self.felt.seats or [None])

    @invariant()
    def nothing_is_overdue_and_only_a_table_without_a_countdown_waits_for_ever(self):
        wake_at = self.felt.report.wake_at
        if wake_at:
            assert wake_at > self.felt.now
        else:
            assert (self.felt.phase, self.felt.round.closes_at) == ("betting", None)


def test_chips_are_conserved_and_events_tell_the_whole_story():
    # Shrinking an evening takes minutes, and forty steps can be read as they are.
    quick = settings(max_examples=20, stateful_step_count=40, phases=[Phase.generate])
    run_state_machine_as_test(Evening, settings=quick)
