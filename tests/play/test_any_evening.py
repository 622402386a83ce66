"""Guests and a host who do anything, in any order, at a lone table or at a night of two."""

from collections import Counter
from contextlib import suppress
from functools import partial, wraps

import pytest
from django.core.exceptions import ValidationError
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

from table.books import audit
from table.models import Action, Entry, Hand, Purse, Round, Stack, Tournament
from table.play import night_seats, pit
from table.play.pit import chips, floor, nights, people
from table.rules.bets import CLASSIC_BETS
from table.rules.seats import SEATS
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, SIX_CARDS, TIE, Felt
from tests.rig.follower import follow, view
from tests.rig.party import Party

GUESTS = 5
anyone = st.integers(0, GUESTS - 1)
anywhere = st.integers(0, 1)
paces = st.sampled_from([0, 0, 0.5, 1])
mostly = st.sampled_from([True, True, True, False])
stakes = st.dictionaries(
    st.sampled_from(["banker", *CLASSIC_BETS, "big"]), st.sampled_from([500, 100, 1000]), max_size=2
)


def wish(*commands, **fields):
    return st.tuples(st.sampled_from(commands), st.fixed_dictionaries(fields))


wishes = st.one_of(
    wish("sit", seat=st.sampled_from(SEATS)),
    wish("bet", bets=stakes),
    wish("leave", "ready", "pass_shoe", "draw", "fresh_stack"),
    wish("sit_out", out=st.booleans()),
    wish("company", "squeezes", "queue", on=st.booleans()),
    wish("contribute", "cut", entropy=st.just("ab" * 32), position=st.just(99)),
)
openings = {
    "pace": paces,
    "seed": st.integers(0, 99),
    "cards": st.sampled_from([BANKER_WINS + PLAYER_WINS + SIX_CARDS + TIE, None]),
    "commission_boxes": st.booleans(),
}


def then_play_on(**strategies):
    """A rule after which the tables play a little. Left to itself, Hypothesis deals few hands."""

    def decorate(act):
        @wraps(act)
        def act_and_play(self, **drawn):
            act(self, **drawn)
            self.play_on()

        return rule(**strategies)(act_and_play)

    return decorate


class Evening(RuleBasedStateMachine):
    """Subclasses open the tables. `guests[where][who]` is one guest's socket at one of them."""

    def __init__(self, happened):
        super().__init__()
        self.happened = happened
        self.savepoint = transaction.savepoint()

    def teardown(self):
        try:
            assert list(audit.faults()) == []
            for model in (Entry, Action):
                self.happened.update(model.objects.values_list("kind", flat=True))
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def begin(self, house, felts, seated):
        self.house, self.felts = house, felts
        self.states = [(view(felt.snapshot), 0) for felt in felts]
        first = felts[0].seat(*[None] * GUESTS)
        self.guests = [first, *([guest.at(felt) for guest in first] for felt in felts[1:])]
        for who in range(seated):
            self.guest(who, who).do("sit", seat=SEATS[who])

    def felt(self, where):
        return self.felts[where % len(self.felts)]

    def guest(self, where, who):
        return self.guests[where % len(self.felts)][who]

    def play_on(self):
        where, luck = self.house.chance.randrange(2), self.house.chance
        felt, round_ = self.felt(where), self.felt(where).round
        if round_.phase == "betting" and luck.random() < 0.7:
            seated = set(felt.row.stacks.exclude(seat=None).values_list("guest", flat=True))
            here = [self.guest(where, who) for who in range(GUESTS)]
            for guest in [guest for guest in here if guest.socket and guest.tag in seated]:
                bets = {
                    luck.choice(["banker", "banker", "player", "tie"]): luck.choice([500, 1000])
                }
                guest.ask("bet", hand=round_.hand, bets=bets)
                if luck.random() < 0.9:
                    guest.ask("ready", hand=round_.hand)
            if len(seated) < 2 and (guest := luck.choice(here)).socket:
                guest.ask("sit", seat=luck.choice(SEATS))
        else:
            for _ in range(luck.randrange(12)):
                if felt.report.wake_at:
                    felt.step()
        self.house.turn()

    def host(self, action, *arguments, **options):
        with suppress(ValidationError):
            self.house.host(action, *arguments, **options)

    @then_play_on(where=anywhere, who=anyone, wish=wishes)
    def ask(self, where, who, wish):
        guest, (command, fields) = self.guest(where, who), wish
        if not guest.socket:
            guest.come()
        round_ = guest.felt.round
        fields = {**fields, "hand": round_.hand, "shoe": round_.shoe.number}
        if guest.ask(command, **fields):
            assert not guest.felt.report.wrote
        elif command not in ("fresh_stack", "queue"):
            guest.ask(command, **fields)
            assert not guest.felt.report.wrote

    @precondition(lambda self: self.felts[0].report.squeeze and not self.felts[0].round.paused_at)
    @then_play_on(command=st.sampled_from(["lift", "turn"]))
    def squeeze(self, command):
        card = self.felts[0].report.squeeze
        for guest in self.guests[0]:
            if guest.tag == card["tag"]:
                guest.do(command, hand=card["hand"], side=card["side"], index=card["index"])

    @then_play_on(where=anywhere, who=anyone)
    def drop_or_return(self, where, who):
        guest = self.guest(where, who)
        (guest.drop if guest.socket else guest.come)()

    @then_play_on(seconds=st.sampled_from([3, 1, 8, 25, 299]))
    def wait(self, seconds):
        start = self.felts[0].now
        for felt in self.felts:
            felt.now = start
            felt.wait(seconds)

    @then_play_on(
        change=st.fixed_dictionaries(
            {"closed": st.sampled_from([False, False, True])},
            optional={
                "pace": paces,
                "minimum": st.sampled_from([1, 5, 10]),
                "squeeze": st.sampled_from(["holder", "largest", "off"]),
                "company_allowed": mostly,
                "commission_boxes": st.booleans(),
                "game": st.sampled_from(["standard", "ez", "no_commission"]),
                "side_bets": st.sampled_from([["big"], []]),
            },
        )
    )
    def change_settings(self, change):
        for felt in self.felts:
            self.host(
                lambda order, pk: pit.change_table(pk, change, order.clock, order.chance), felt.pk
            )

    @then_play_on(
        where=anywhere, action=st.sampled_from(["void", "resume", "pause", "new_shoe", "resume"])
    )
    def step_in(self, where, action):
        felt = self.felt(where)
        self.host(getattr(floor, action), felt.pk, *[felt.hand] * (action == "void"))

    @then_play_on(who=anyone, amount=st.sampled_from([0, 1000, 55, -55, -700]))
    def move_chips(self, who, amount):
        if amount and (stack := self.guest(0, who).guest.stacks.first()):
            self.host(chips.give, stack, amount)
        elif hand := Hand.objects.filter(reversal=None).exclude(wagers=None).last():
            self.host(chips.reverse, hand)

    @then_play_on(
        who=st.sampled_from([0, 1]),
        action=st.sampled_from(["stand_up", "unban", "ban", "stand_up", "erase"]),
    )
    def see_to_a_guest(self, who, action):
        self.host(getattr(people, action), self.guest(0, who).guest)

    @invariant()
    def every_stack_purse_and_result_is_what_the_ledger_says(self):
        ledger = Counter()
        for stack, guest, source, target, amount in Entry.objects.values_list(
            "stack", "stack__guest", "source", "target", "amount"
        ):
            for account, gain in ((source, -amount), (target, amount)):
                ledger[account, guest if account == "purse" else stack] += gain
        for stack in Stack.objects.all():
            assert stack.chips + stack.staked == ledger["stack", stack.pk]
            assert stack.net + stack.owed == -ledger["house", stack.pk]
        for purse in Purse.objects.all():
            assert purse.chips == ledger["purse", purse.guest_id]

    @invariant()
    def events_lead_to_each_snapshot_with_the_shoe_at_a_seat_and_nothing_overdue(self):
        for where, felt in enumerate(self.felts):
            (state, read), shown = self.states[where], felt.snapshot
            assert shown["hand"] >= state["hand"]
            self.states[where] = follow(state, [*felt.wire[read:], shown]), len(felt.wire)
            assert shown["shoe"]["seat"] in ([entry["seat"] for entry in shown["seats"]] or [None])
            if felt.report.wake_at:
                assert felt.report.wake_at > felt.now
            elif not (shown["paused"] or shown["phase"] in ("closed", "waiting")):
                assert (shown["phase"], shown["closes_at"]) == ("betting", None)


class LoneTable(Evening):
    @initialize(seated=st.integers(1, GUESTS), company=st.booleans(), **openings)
    def open_table(self, seated, company, cards, **options):
        felt = Felt(cards, maximum=50, stack=32, **options)
        self.begin(felt, [felt], seated)
        self.guest(0, 0).do("company", on=company)


class TwoTables(Evening):
    @initialize(seated=st.integers(2, GUESTS), tournament=mostly, **openings)
    def open_night(self, seated, tournament, cards, **options):
        party = Party(cards, maximum=50, stack=22, **options)
        self.begin(party, party.felts, seated)
        if tournament:
            party.signal(hands=3, stack=17)

    @then_play_on(hands=st.integers(1, 3))
    def move_the_tournament_on(self, hands):
        night, event = self.house.night, Tournament.objects.filter(ended=False).first()
        if event is None:
            self.host(nights.start_tournament, night, hands, 17)
        else:
            self.host(nights.end_tournament if event.finished else nights.stop_tournament, night)

    @then_play_on(who=anyone)
    def follow_the_nights_link(self, who):
        night_seats.seat_arrival(self.house.night, self.guest(0, who).guest, self.house.clock)
        self.house.turn()

    @invariant()
    def a_guest_has_one_seat_and_the_podium_waits_for_just_the_tables_with_hands_left(self):
        seated = Stack.objects.filter(guest__style="").exclude(seat=None)
        carried = Purse.objects.exclude(table=None).values_list("guest", "table")
        assert sorted(seated.values_list("guest", "table")) == sorted(carried)
        left = sum(Tournament.objects.values_list("tables_left", flat=True))
        assert left == Round.objects.filter(hands_left__gt=0).count()


@pytest.mark.parametrize("evening", [LoneTable, TwoTables])
def test_chips_are_conserved_and_events_tell_the_whole_story(evening):
    # Shrinking an evening takes minutes, and twenty steps can be read as they are.
    quick = settings(max_examples=10, stateful_step_count=20, phases=[Phase.generate])
    happened = Counter()
    run_state_machine_as_test(partial(evening, happened), settings=quick)
    assert min(happened["win"], happened["loss"]) >= 10, "These evenings were hardly played."
