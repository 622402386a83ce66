"""A tournament with a final: its honest books agree, and forged ones do not."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction

from table.books import audit, standings
from table.models import Night, Table
from table.play import commands
from table.play.pit import attendees, chips, finals, people, tournaments
from tests.books.evening import PLAYER_WINS
from tests.books.night import Party
from tests.books.tampering import change, faults_after

pytestmark = pytest.mark.django_db


class Gala(Party):
    """Player always wins, so the qualifying order is Ann, Cy, Bo, Di. Two go through."""

    def __init__(self):
        super().__init__()
        self.row = Night.objects.create(slug="gala", name="Gala", stack=1000, opened_at=self.now)
        self.one, self.two = (
            self.open(slug, f"{PLAYER_WINS} " * 8, night=self.row) for slug in ("one", "two")
        )
        self.side = self.open("side", None, night=self.row, closed=True)
        self.ann, self.bo = self.seat(self.one, "Ann", 1), self.seat(self.one, "Bo", 2)
        self.cy, self.di = self.seat(self.two, "Cy", 1), self.seat(self.two, "Di", 2)
        self.stakes = {"Ann": 40, "Cy": 30, "Bo": 20, "Di": 10, "Eve": 100}
        final = tournaments.FinalTable(seats=2, hands=2)
        self.host(tournaments.start_tournament, 2, 500, final=final, secret_hands=1)

    def host(self, action, *arguments, **options):
        self.now += timedelta(seconds=1)
        action(self.order(), self.row, *arguments, **options)

    def play(self):
        """A hand at each table that has one left."""
        for table in Table.objects.filter(round__hands_left__gt=0).order_by("pk"):
            for stack in table.stacks.filter(seat__isnull=False):
                self.bet(table, stack.guest, player=self.stakes[stack.guest.name])
            self.deal(table)

    def reverse(self, table, number):
        chips.reverse(self.order(), table.hands.get(number=number))

    def run(self, **mishaps):
        """Each mishap follows the stage that it is named for."""
        stages = {
            "first_hand": self.play,
            "qualifying": self.play,
            "the_move": lambda: self.host(finals.start_final),
            "half_the_final": self.play,
            "the_final": self.play,
            "the_end": lambda: self.host(tournaments.end_tournament),
        }
        for name, stage in stages.items():
            stage()
            if mishap := mishaps.pop(name, None):
                mishap(self)
                yield name
        assert not mishaps
        yield "the_end"

    @property
    def finalists(self):
        placed = standings.of_tournament(self.row.contests.get())
        return " ".join(row.name for row in placed if row.finalist)


def replace_ann(gala):
    gala.host(finals.replace_finalist, gala.ann)


def replace_ann_and_think_again(gala):
    replace_ann(gala)
    gala.host(finals.replace_finalist, gala.ann, replaced=False)


def replace_all_but_di(gala):
    for guest in (gala.ann, gala.bo, gala.cy):
        gala.host(finals.replace_finalist, guest)


def ban_ann(gala):
    people.ban(gala.order(), gala.ann)


def unban_ann(gala):
    people.unban(gala.order(), gala.ann)


def remove_ann(gala):
    gala.host(attendees.remove, gala.ann, removed=True)


def readmit_ann(gala):
    gala.host(attendees.remove, gala.ann, removed=False)


def eve_comes(gala):
    gala.seat(gala.two, "Eve", 3)


def ann_leaves(gala):
    gala.do(gala.one, gala.ann, commands.Leave())


def stop(gala):
    gala.host(tournaments.stop_tournament)


def void_a_secret_hand(gala):
    gala.bet(gala.one, gala.ann, banker=50)
    gala.void(gala.one)


def reverse_both_of_anns_wins(gala):
    gala.reverse(gala.one, 1)
    gala.reverse(gala.one, 2)


def set_the_clock_back_and_reverse(gala):
    gala.now -= timedelta(hours=1)
    reverse_both_of_anns_wins(gala)


NIGHTS = {
    "nothing amiss": ({}, "Ann Cy"),
    "a finalist replaced": ({"qualifying": replace_ann}, "Cy Bo"),
    "and put back": ({"qualifying": replace_ann_and_think_again}, "Ann Cy"),
    "too few left for the seats": ({"qualifying": replace_all_but_di}, "Di"),
    "banned before the final": ({"qualifying": ban_ann, "the_move": unban_ann}, "Cy Bo"),
    "banned in it": ({"half_the_final": ban_ann}, "Cy"),
    "removed before the final": ({"qualifying": remove_ann, "the_move": readmit_ann}, "Cy Bo"),
    "removed in it": ({"the_move": remove_ann}, "Cy Ann"),
    "a latecomer": ({"first_hand": eve_comes}, "Eve Ann"),
    "a leaver": ({"first_hand": ann_leaves}, "Cy Bo"),
    "a leaver who is called back": ({"qualifying": ann_leaves}, "Ann Cy"),
    "a leaver from the final": ({"half_the_final": ann_leaves}, "Cy Ann"),
    "both rounds stopped": ({"first_hand": stop, "half_the_final": stop}, "Ann Cy"),
    "a final stopped at once": ({"the_move": stop}, "Ann Cy"),
    "void hands": (dict.fromkeys(["first_hand", "half_the_final"], void_a_secret_hand), "Ann Cy"),
    "a reversal in mid-round": ({"first_hand": lambda gala: gala.reverse(gala.two, 1)}, "Ann Bo"),
    "a reversal before the final": ({"qualifying": reverse_both_of_anns_wins}, "Cy Di"),
    "a reversal in it": ({"half_the_final": lambda gala: gala.reverse(gala.one, 3)}, "Ann Cy"),
    "a reversal after it": ({"the_final": reverse_both_of_anns_wins}, "Ann Cy"),
    "by a clock that was set back": ({"the_end": set_the_clock_back_and_reverse}, "Ann Cy"),
}


@pytest.mark.long
@pytest.mark.parametrize(("mishaps", "finalists"), NIGHTS.values(), ids=NIGHTS)
def test_the_books_of_an_honest_final_agree(mishaps, finalists):
    gala = Gala()
    for stage in gala.run(**mishaps):
        assert list(audit.faults()) == [], stage
    assert gala.finalists == finalists


FIRST = "(SELECT id FROM table_tournament WHERE qualifying_id IS NULL)"
FINAL = "(SELECT id FROM table_tournament WHERE qualifying_id IS NOT NULL)"
ONE, TWO = (f"(SELECT id FROM table_table WHERE slug = '{slug}')" for slug in ("one", "two"))
UNANNOUNCED = "it is not the final that was announced"


def contestant(name, round_, values):
    guest = f"(SELECT id FROM table_guest WHERE name = '{name}')"
    own = f"guest_id = {guest} AND tournament_id = {round_}"
    return f"UPDATE table_contestant SET {values} WHERE {own}"


# Ann was replaced, so Cy and Bo played the final, at the first table.
FORGERIES = [
    (contestant("Di", FIRST, "course = ' 2000'"), "#{di} has a score after 1 of 2 hands"),
    (contestant("Cy", FINAL, "course = ' 3000 6000 0'"), "#{cy} has a score after 3 of 2 hands"),
    (contestant("Di", FIRST, "course = ' 1100 2000'"), "#{di} has a wrong score after hand 1"),
    (contestant("Cy", FINAL, "course = ' 2900 6000'"), "#{cy} has a wrong score after hand 3"),
    (contestant("Di", FIRST, "course = ' 1000 x'"), "a record holds the wrong type"),
    (change("tournament", FINAL, "qualifying_id = NULL"), "it has a final table, but no final"),
    (change("tournament", FIRST, "final_hands = 3"), UNANNOUNCED),
    (change("tournament", FINAL, "stack = 600"), UNANNOUNCED),
    (change("tournament", FINAL, "secret_hands = 0"), UNANNOUNCED),
    (change("tournament", FIRST, f"final_table_id = {TWO}"), UNANNOUNCED),
    (change("tournament", FIRST, "tables_left = 1"), "began before the qualifying round was"),
    (contestant("Cy", FINAL, f"table_id = {TWO}"), "it was played at more than one table"),
    (contestant("Ann", FIRST, "passed_over = FALSE"), "#{bo} played it without qualifying"),
    (contestant("Ann", FIRST, "passed_over = FALSE"), "#{ann} qualified, and was left out"),
    (change("tournament", FIRST, "final_seats = 1"), "#{bo} played it without qualifying"),
    (change("tournament", FIRST, "final_seats = 3"), "#{di} qualified, and was left out"),
]


class TestForgeries:
    @pytest.fixture(scope="class")
    @staticmethod
    def tags(django_db_setup, django_db_blocker):
        with django_db_blocker.unblock(), transaction.atomic():
            gala = Gala()
            list(gala.run(qualifying=replace_ann))
            yield {name: getattr(gala, name).pk for name in ("ann", "bo", "cy", "di")}
            transaction.set_rollback(True)

    @pytest.mark.long
    @pytest.mark.parametrize(("sql", "fault"), FORGERIES, ids=[fault for _, fault in FORGERIES])
    def test_each_is_found(self, tags, sql, fault):
        assert fault.format(**tags) in faults_after(sql)


def test_a_reversal_before_the_final_excuses_no_wrong_finalist():
    gala = Gala()
    list(gala.run(qualifying=reverse_both_of_anns_wins))
    found = faults_after(change("tournament", FIRST, "final_seats = 1"))
    assert f"guest #{gala.di.pk} played it without qualifying" in found


def test_a_final_waits_for_a_finalist_whose_bets_are_in_play_outside_the_tournament():
    gala = Gala()
    gala.play()
    gala.play()
    side = gala.side
    gala.change(side, closed=False)
    ann_leaves(gala)
    gala.do(side, gala.ann, commands.Sit(1))
    gala.change(side, pace=1)
    gala.bet(side, gala.ann, player=50)
    gala.do(side, gala.ann, commands.Ready(1))
    with pytest.raises(ValidationError, match="has a bet in play"):
        gala.host(finals.start_final)
    while side.stacks.get().bets:
        gala.step(side)
    gala.host(finals.start_final)
    seated = gala.ann.stacks.filter(seat__isnull=False)
    assert list(seated.values_list("table", "chips")) == [(gala.two.pk, 50_000)]
    assert list(audit.faults()) == []
