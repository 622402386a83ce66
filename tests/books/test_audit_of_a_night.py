"""Cooking the books of other games, committed shoes, hosts' orders, nights and tournaments."""

import pytest
from django.db import transaction

from table.books import audit
from table.models import Entry
from tests.books import night
from tests.books.tampering import change, faults_after

pytestmark = pytest.mark.django_db


def row(model, where):
    return f"(SELECT MIN(id) FROM table_{model} WHERE {where})"


def stack(name, table):
    return row("stack", f"table_id = {table} AND guest_id = {guest(name)}")


def guest(name):
    return row("guest", f"name = '{name}'")


def entry(kind, stack):
    return row("entry", f"kind = '{kind}' AND stack_id = {stack}")


def delete(model, row):
    return f"DELETE FROM table_{model} WHERE id = {row}"


def hand(table, number):
    return row("hand", f"table_id = {table} AND number = {number}")


def shoe(table, number=1):
    return row("shoe", f"table_id = {table} AND number = {number}")


def action(kind, table):
    return row("action", f"kind = '{kind}' AND table_id = {table}")


def terms(hand, key, value):
    return change("hand", hand, f"terms = json_set(terms, '$.{key}', json('{value}'))")


def game(hand, name):
    """With that game's first prices."""
    return change(
        "hand", hand, f"terms = json_set(terms, '$.game', '{name}', '$.prices', json('{{}}'))"
    )


def held(hand, amount):
    return change("wager", row("wager", f"hand_id = {hand}"), f"held_before = {amount}")


BOXES, EZ, ONE, TWO, IDLE = (
    row("table", f"slug = '{slug}'") for slug in ("boxes", "ez", "gala-1", "gala-2", "idle")
)
EVE, FAY, BO, CY = stack("Eve", BOXES), stack("Fay", EZ), stack("Bo", ONE), stack("Cy", ONE)
ANN_AT_ONE, ANN = stack("Ann", ONE), stack("Ann", TWO)
VOID, EARLY_VOID = (row("voidhand", f"table_id = {table}") for table in (BOXES, ONE))
CYS_PURSE, ANNS_PURSE = (row("purse", f"guest_id = {guest(name)}") for name in ("Cy", "Ann"))
BOS_ENTRY, TOURNAMENT = row("contestant", f"guest_id = {guest('Bo')}"), row("tournament", "1")

TAMPERING = [
    # Each hand under its own terms.
    (game(hand(EZ, 1), "standard"), "hand 1, seat 1 on banker: it returned 100, not 195"),
    (game(hand(EZ, 2), "ez"), "hand 2, seat 1 on banker: it returned 195, not 100"),
    (terms(hand(EZ, 2), "game", '"ez"'), "hand 2, seat 1: banker was not offered"),
    (terms(hand(EZ, 2), "prices.banker.pays.wins", 200), "on banker: it returned 195, not 290"),
    (terms(hand(EZ, 1), "side_bets", "[]"), "hand 1, seat 1: dragon_7 was not offered"),
    (terms(hand(EZ, 2), "commission_boxes", "true"), "should not have a commission of 5"),
    (terms(hand(BOXES, 1), "commission_boxes", "false"), "lacks a commission of 5"),
    (held(hand(EZ, 2), 100000), "hand 2 says that it held 1,000, and the ledger does not"),
    (held(hand(BOXES, 1), 1), "hand 1 says that it held 0.01 and 1,000"),
    (held(hand(BOXES, 2), 114500), "hand 2 says that it held 1,145, and the ledger does not"),
    # Void hands.
    (delete("voidhand", VOID), "hand 4: it stands where hand 3 should"),
    (delete("voidhand", VOID), "the hand that it voided is not on record"),
    (change("voidhand", VOID, "number = 2"), "hand 2: it stands where hand 3 should"),
    (change("voidhand", VOID, "spent = 0"), "hand 4: it starts after 14 cards of shoe 1, not 10"),
    (change("voidhand", VOID, "spent = 5"), "hand 3 (void): its cards are not those"),
    (change("voidhand", VOID, "position = 0"), "hand 3 (void): it starts after 0 cards"),
    (change("voidhand", VOID, "shown = replace(shown, '4S', '4H')"), "(void): its cards are not"),
    (change("voidhand", VOID, "shown = '7'"), "boxes, hand 3 (void): its cards are not"),
    (change("voidhand", VOID, "stakes = '[1]'"), "its stakes cannot be read"),
    (change("voidhand", VOID, "stakes = json_set(stakes, '$[0].guest', 0)"), "cannot have bet"),
    (change("voidhand", VOID, "stakes = replace(stakes, 'player', 'red')"), "'red' is not a bet"),
    (change("voidhand", EARLY_VOID, "spent = 4"), "hand 1 (void): it starts after 0 cards"),
    (change("action", action("void", BOXES), "kind = 'pause'"), "has no order to void it"),
    (delete("action", action("void", BOXES)), "its action is missing"),
    # Shoes.
    (change("shoe", shoe(ONE), f"secret_seed = '{'0' * 64}'"), "commitment is not that of its"),
    (change("shoe", shoe(IDLE), "commitment = 'x'"), "idle, shoe 1: its commitment is not"),
    (change("shoe", shoe(IDLE), "secret_seed = 'x'"), "idle, shoe 1: its commitment is not that"),
    (change("shoe", shoe(ONE), "contributions = '[]'"), "its order does not follow from its seed"),
    (change("shoe", shoe(ONE), """contributions = '["ab"]'"""), "contributions cannot be read"),
    (change("shoe", shoe(ONE), "contributions = '{}'"), "its contributions cannot be read"),
    (change("shoe", shoe(ONE), "cut = 52 + (cut = 52)"), "gala-1, shoe 1: its order does not"),
    (change("shoe", shoe(ONE), "cut = 3"), "it was not cut at least a deck from each end"),
    (change("shoe", shoe(IDLE), "cut = 100"), "idle, shoe 1: its order is missing"),
    (change("shoe", shoe(ONE), "ending = ''"), "its seed was never published"),
    (change("shoe", shoe(ONE), "ending = 'last_hand'"), "it was replaced before its last hand"),
    (change("shoe", shoe(TWO), "ending = 'closed'"), "but the table is still on it"),
    (delete("action", action("new_shoe", ONE)), "1 ended at a host's word, but the pit log asks"),
    (f"UPDATE table_round SET position = 9 WHERE table_id = {IDLE}", "but it has no order"),
    # Gifts and takings.
    (change("entry", entry("gift", EVE), "action_id = NULL"), "is a gift, without its action"),
    (change("entry", entry("gift", EVE), "amount = 9000"), "the ledger does not give 50 once"),
    (change("entry", entry("gift", EVE), f"stack_id = {FAY}"), "does not give 50 once, for guest"),
    (change("entry", entry("gift", EVE), "source = 'house'"), "never goes from house to stack"),
    (change("entry", entry("gift", EVE), "kind = 'bonus'"), "is of no known kind"),
    (delete("entry", entry("taken", EVE)), "the ledger does not take 10 once"),
    (change("action", action("give", BOXES), "kind = 'pause'"), "has no order for this gift"),
    (change("action", action("take", BOXES), "reason = ''"), "it does not say who and why"),
    # Reversals.
    (delete("entry", entry("reversal", EVE)), "the reversal of hand 1 lacks 5 for guest"),
    (change("entry", entry("reversal", EVE), "amount = 900"), "hand 1 should not have 9 for"),
    (change("entry", entry("reversal", ANN), f"stack_id = {BO}"), "of hand 2 should not have"),
    (change("entry", entry("reversal", EVE), f"stack_id = {FAY}"), "ez, which shares no night"),
    (change("action", action("reverse", BOXES), "reversed_hand_id = NULL"), "it reverses no hand"),
    (
        change("action", action("give", BOXES), f"reversed_hand_id = {hand(BOXES, 2)}"),
        "hand 2: it is marked as reversed, but the pit log has no order",
    ),
    # Commission boxes.
    (change("stack", EVE, "owed = 0"), "box holds 0, but 1 was marked and not collected"),
    (change("stack", EVE, "seat = NULL"), "it left its seat without paying its commission box"),
    (
        change("entry", entry("commission_box", EVE), "amount = 400"),
        "collects 4 from a commission box that held 5",
    ),
    (
        f"UPDATE table_round SET shoe_id = {shoe(IDLE)} WHERE table_id = {BOXES}",
        "its commission box was not collected at the end of a shoe",
    ),
    # Purses.
    (change("purse", CYS_PURSE, "chips = 1"), "it holds 0.01, but the ledger says 1,000"),
    (change("purse", ANNS_PURSE, "chips = 1"), "it holds chips while they are seated"),
    (change("purse", ANNS_PURSE, f"table_id = {ONE}"), "it is wrong about where they are seated"),
    (delete("purse", CYS_PURSE), "they have played without a purse"),
    (change("stack", ANN_AT_ONE, "seat = 9"), "they are seated at 2 tables"),
    (change("stack", CY, "chips = 100"), "they have left chips at a table where they have no seat"),
    (change("entry", entry("carried_in", ANN), "amount = 100"), "carries in 1, when it held"),
    (change("entry", entry("carried_out", CY), "amount = 100"), "should empty it, but leaves 999"),
    (
        change("entry", entry("carried_in", ANN), "kind = 'first_stack', source = 'cage'"),
        "the night gives one first stack of 1,000, but they got 1,000 and ",
    ),
    (change("entry", entry("first_stack", FAY), "amount = 150"), "a stack that is not whole chips"),
    (
        change("entry", entry("first_stack", FAY), "kind = 'carried_in', source = 'purse'"),
        "uses a purse, which only a person at a night has",
    ),
    # Tournaments.
    (change("entry", entry("tournament_stack", BO), "amount = 60000"), "exactly one stack of 500"),
    (delete("entry", entry("handed_in", BO)), "it took 1,000 of its own into a tournament"),
    (change("contestant", BOS_ENTRY, "net = 0"), "is scored 0, but their wagers, forfeits and"),
    (delete("contestant", BOS_ENTRY), "took part at a table where they were not entered"),
    (change("tournament", TOURNAMENT, "hands = 1"), "a table played 2 hands of its 1"),
    (change("tournament", TOURNAMENT, "tables_left = 1"), "waits for 1 table, but 0 have hands"),
    (change("entry", entry("forfeit", BO), "tournament_id = NULL"), "without its tournament"),
    (change("entry", entry("forfeit", BO), "amount = 900"), "forfeited 14, but the hands sat out"),
    (
        f"UPDATE table_entry SET kind = 'fresh_stack' WHERE id = {entry('tournament_stack', ANN)};"
        + change("entry", entry("handed_in", ANN), "kind = 'tournament_stack', amount = 50000"),
        "took a fresh stack",
    ),
]


@pytest.fixture(scope="module", autouse=True)
def house(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        party = night.Party()
        night.play_at_a_table_with_boxes(party)
        night.play_ez_and_then_standard(party)
        night.play_a_night(party)
        party.open("idle", None)
        yield
        transaction.set_rollback(True)


def test_the_books_of_an_honest_night_agree():
    assert list(audit.faults()) == []
    assert set(Entry.Kind) - {*Entry.objects.values_list("kind", flat=True)} == {"fresh_stack"}


@pytest.mark.long
@pytest.mark.parametrize(("sql", "fault"), TAMPERING, ids=[fault for _, fault in TAMPERING])
def test_tampering_is_found_and_placed(sql, fault):
    assert fault in faults_after(sql)


def test_a_forfeit_struck_from_every_book_at_once_is_still_found():
    found = faults_after(
        f"{delete('entry', entry('forfeit', BO))};"
        f"{change('stack', BO, 'chips = chips + 500, net = net + 500')};"
        f"{change('contestant', BOS_ENTRY, 'net = net + 500')}"
    )
    assert found.endswith("forfeited 5, but the hands sat out cost 10.")
    assert "\n" not in found
