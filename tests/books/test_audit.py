"""Each way of cooking the books with raw SQL, and what the audit says of it."""

import re
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from table.books import audit
from table.models import Table
from table.play import commands, pit
from table.play.pit import demo
from tests.books.evening import deal, do, play_an_evening
from tests.books.tampering import change, faults_after

pytestmark = pytest.mark.django_db

MAIN = "(SELECT id FROM table_table WHERE slug = 'main')"
DEMO = "(SELECT id FROM table_table WHERE slug = 'demo')"
HAND = f"(SELECT id FROM table_hand WHERE table_id = {MAIN} AND number = 1)"
ANN = f"(SELECT id FROM table_stack WHERE table_id = {MAIN} AND seat = 1)"
BO = f"(SELECT id FROM table_stack WHERE table_id = {MAIN} AND seat = 2)"
STRANGER = f"(SELECT MIN(id) FROM table_stack WHERE table_id = {DEMO})"
WAGER = f"(SELECT id FROM table_wager WHERE hand_id = {HAND} AND seat = 1)"
WIN = f"wager_id = {WAGER} AND kind = 'win'"
SHOE = f"(SELECT id FROM table_shoe WHERE table_id = {DEMO} AND number = 1)"
LAST_HAND = f"(SELECT MAX(id) FROM table_hand WHERE shoe_id = {SHOE})"


def change_round(values, table=MAIN):
    return f"UPDATE table_round SET {values} WHERE table_id = {table}"


TAMPERING = [
    (change("hand", HAND, "winner = 'player'"), "main, hand 1: its winner is 'player'"),
    (change("hand", HAND, "player = '4H JD 2S'"), "main, hand 1: its cards are not those"),
    (change("hand", HAND, "banker = 'X'"), "hand 1: its cards cannot be read"),
    (change("hand", HAND, "position = 14"), "hand 1: it starts after 14 cards of shoe 1, not 0"),
    (change("hand", HAND, "position = 900"), "hand 1: its cards are not those"),
    (change("hand", HAND, "number = 0"), "hand 2: it stands where hand 1 should"),
    (change("hand", HAND, f"table_id = {DEMO}, number = 999"), "booked to another table"),
    (change("hand", HAND, "terms = '{}'"), "hand 1: its terms cannot be read"),
    (
        change("hand", HAND, "terms = json_set(terms, '$.maximum', 2000)"),
        "hand 1, seat 1: 25 on banker is outside the limits of 5 to 20",
    ),
    (f"DELETE FROM table_hand WHERE id = {HAND}", "hand 2: it stands where hand 1 should"),
    (f"DELETE FROM table_hand WHERE id = {HAND}", "its hand is missing"),
    (
        f"DELETE FROM table_hand WHERE table_id = {MAIN} AND number = 3",
        "it counts 3 finished hands, but the record ends at 2",
    ),
    (f"DELETE FROM table_hand WHERE id = {LAST_HAND}", "shoe 1: it was replaced before its last"),
    (
        f"UPDATE table_hand SET shoe_id = {SHOE} WHERE id = {LAST_HAND} + 1",
        "it was dealt after the last hand of shoe 1",
    ),
    (
        f"UPDATE table_hand SET position = 0 WHERE table_id = {DEMO} AND number = 1",
        "demo, hand 1: it starts after 0 cards",
    ),
    (change("shoe", SHOE, "secret_order = secret_order || ' AS'"), "does not follow from"),
    (
        change("shoe", SHOE, "secret_order = replace(secret_order, 'KS', 'KH')"),
        "does not follow from",
    ),
    (change("shoe", SHOE, "secret_order = ''"), "shoe 1: cards were dealt from it, but it has"),
    (change("shoe", SHOE, "secret_order = 'AS ZZ'"), "its stored order is not a list of cards"),
    (change("shoe", SHOE, "rehearsal = 1"), "demo, shoe 1: only the first shoe of a rehearsal"),
    (f"DELETE FROM table_shoe WHERE id = {SHOE}", "shoe 2: it stands where shoe 1 should"),
    (change("wager", WAGER, "returned = 5000"), "seat 1 on banker: it returned 50, not 48.75"),
    (change("wager", WAGER, "commission = 0"), "its commission is 0, not 1.25"),
    (change("wager", WAGER, "stake = 2550"), "25.50 on banker is not whole chips"),
    (change("wager", WAGER, "stake = 100"), "1 on banker is outside the limits of 5 to 500"),
    (change("wager", WAGER, "stake = 'lots'"), "main: a record holds the wrong type"),
    (change("wager", WAGER, "bet = 'red'"), "hand 1, seat 1: 'red' is not a bet"),
    (change("wager", WAGER, "seat = 4"), "hand 1, seat 4: there is no such seat"),
    (change("wager", WAGER, "seat = 2"), "do not show one guest to a seat"),
    (change("wager", WAGER, f"seat = 2, stack_id = {BO}"), "it backs both Player and Banker"),
    (change("wager", WAGER, f"stack_id = {STRANGER}"), "its stack is at another table"),
    (f"DELETE FROM table_wager WHERE id = {WAGER}", "its wager is missing"),
    (f"DELETE FROM table_entry WHERE {WIN}", "the ledger lacks a win of 25 from house to stack"),
    (f"UPDATE table_entry SET amount = 9900 WHERE {WIN}", "should not have a win of 99"),
    (f"UPDATE table_entry SET source = 'cage' WHERE {WIN}", "a win of 25 from cage to stack"),
    (f"UPDATE table_entry SET stack_id = {BO} WHERE {WIN}", "posted to another guest's stack"),
    (f"UPDATE table_entry SET wager_id = NULL WHERE {WIN}", "is a win, without its wager"),
    (
        f"UPDATE table_entry SET kind = 'first_stack' WHERE {WIN}",
        "the ledger has 2 first stacks for it",
    ),
    (
        change("stack", ANN, "chips = chips + 1"),
        "it holds 1,008.76 with 5 in open bets, but the ledger says 1,013.75 in all",
    ),
    (change("stack", ANN, "bets = '{}'"), "it holds 1,008.75 with 0 in open bets"),
    (change("stack", ANN, "bets = '[5]'"), "its bets cannot be read"),
    (change("stack", ANN, """bets = '{"red": 500}'"""), "'red' is not a bet"),
    (
        change("stack", ANN, "net = 0"),
        "its net is 0, but its wagers, forfeits and reversals make 13.75",
    ),
    (change("stack", ANN, "seat = NULL"), "it has bets but no seat"),
    (f"DELETE FROM table_stack WHERE id = {ANN}", "its stack is missing"),
    ("DELETE FROM table_guest WHERE name = 'Ann'", "its guest is missing"),
    (f"DELETE FROM table_table WHERE id = {MAIN}", "its table is missing"),
    (change_round("position = position + 4"), "its place in shoe 1 is not where the recorded"),
    (change_round("hand = 9"), "it counts 8 finished hands, but the record ends at 3"),
    (change_round("phase = 'closed', hand = 3"), "it has bets, but no hand is open"),
    (change_round("terms = '7'"), "the round: its terms cannot be read"),
    (change_round(f"shoe_id = {SHOE}", DEMO), "not dealing from the table's newest shoe"),
    (f"DELETE FROM table_round WHERE table_id = {MAIN}", "main, the round: it is missing"),
]


def two_tables():
    """A rehearsal with known cards, and a shuffled table that is into its second shoe."""
    evening = play_an_evening()
    table = demo.stage(timezone.now(), Random(1))
    pit.change_table(table.pk, {"pace": 0})
    deal(table, 10)
    return evening


@pytest.fixture
def house(scene):
    return scene(two_tables)


def test_honest_books_agree_in_one_line_that_counts_what_was_checked(house):
    out = StringIO()
    call_command("audit", stdout=out)
    assert re.fullmatch(
        r"The books agree: 2 tables, 3 shoes, \d\d hands, \d+ wagers, "
        r"6 stacks, \d+ ledger entries\.\n",
        out.getvalue(),
    )


@pytest.mark.parametrize(("sql", "fault"), TAMPERING, ids=[fault for _, fault in TAMPERING])
def test_tampering_is_found_and_placed_without_naming_a_card(scene, sql, fault):
    # Auditing a whole shoe takes far longer than auditing the rehearsal.
    scene(two_tables if DEMO in sql else play_an_evening)
    assert fault in faults_after(sql)


def test_a_payout_raised_in_every_book_at_once_is_still_found(house):
    with connection.cursor() as cursor:
        cursor.execute(change("wager", WAGER, "returned = returned + 100"))
        cursor.execute(f"UPDATE table_entry SET amount = amount + 100 WHERE {WIN}")
        cursor.execute(change("stack", ANN, "chips = chips + 100, net = net + 100"))
    out = StringIO()
    with pytest.raises(CommandError, match="The books do not agree: 4 faults") as refusal:
        call_command("audit", stdout=out)
    assert refusal.value.returncode == 1
    assert "Table main, hand 1, seat 1 on banker: it returned 49.75, not 48.75.\n" in out.getvalue()


def test_the_books_agree_after_leaving_new_limits_a_dry_rehearsal_and_closing(house):
    table, ann, _ = house
    for step in (
        lambda: pit.change_table(table.pk, {"minimum": 1, "maximum": 4}),
        lambda: deal(table),
        lambda: do(table, ann, commands.Leave()),
        lambda: deal(table, 3),
        lambda: pit.change_table(table.pk, {"closed": True}),
        lambda: pit.change_table(table.pk, {"closed": False}),
        lambda: pit.open_table(Table(slug="too-few-cards"), ["AS"]),
    ):
        step()
        assert list(audit.faults()) == []
    assert table.shoes.count() == 3
