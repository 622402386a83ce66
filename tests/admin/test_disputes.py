"""Finding a hand, replaying it, and reading the ledger."""

import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from table.admin.records import long_lists
from table.admin.records.ledger import EntryAdmin
from table.books import explanations
from table.models import Entry, Hand, Shoe, VoidHand
from tests.admin.desk import words
from tests.admin.reading import HANDS, LEDGER, log_in_with
from tests.books import night
from tests.books.evening import BANKER_WINS

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def in_macau(settings):
    settings.TIME_ZONE = "Asia/Macau"


@pytest.fixture
def party():
    """It starts at 04:00 on 2 January in Macau, and deals a hand a minute."""
    return night.Party()


def replay_of(table, number):
    return f"{HANDS}{table.hands.get(number=number).pk}/change/"


def found(host, **search):
    page = words(host.get(HANDS, search))
    return sorted(re.findall(r"Hand (\d+)(?: \((?:void|reversed)\))? (\w+) \(rehearsal\)", page))


@pytest.mark.parametrize("many", [1, 1000])
def test_a_hand_is_found_by_table_number_guest_or_time_even_if_void(host, party, monkeypatch, many):
    monkeypatch.setattr("table.admin.records.hands.MANY_WAGERS", many)
    boxes, eve = night.play_at_a_table_with_boxes(party)
    ez, _ = night.play_ez_and_then_standard(party)
    at_boxes, at_ez = [(n, "Boxes") for n in "1234"], [(n, "Ez") for n in "12"]
    assert found(host) == sorted(at_boxes + at_ez)
    assert found(host, table=boxes.pk) == at_boxes
    assert found(host, table__id__exact=ez.pk) == at_ez
    assert found(host, number=2) == [("2", "Boxes"), ("2", "Ez")]
    assert found(host, number=3, table="", guest="") == [("3", "Boxes")]
    assert found(host, guest="fAY") == at_ez
    assert found(host, guest=f"#{eve.pk}") == found(host, guest=str(eve)) == at_boxes
    assert found(host, guest=".*") == found(host, guest="Fay", table=boxes.pk) == []
    assert found(host, since="2030-01-02T04:01", until="2030-01-02T04:02") == at_boxes[1:]
    assert found(host, until="2030-01-02T04:00") == at_boxes[:1]
    assert found(host, winner__exact="tie") == [("2", "Boxes")]


def test_a_name_is_found_in_either_case_in_any_script(host, party):
    table = party.open("main", BANKER_WINS)
    party.bet(table, party.seat(table, "Émile Жук", 1), banker=5)
    party.deal(table)
    assert found(host, guest="émile жУК") == [("1", "Main")]


def test_an_hour_that_the_clocks_repeat_is_searched_both_times(host, settings):
    settings.TIME_ZONE = "Europe/London"
    party = night.Party()
    table = party.open("main", f"{BANKER_WINS} " * 3)
    for hour in (0, 1, 2):
        party.now = datetime(2030, 10, 27, hour, 30, tzinfo=UTC)
        party.deal(table)
    hands = found(host, since="2030-10-27T01:30", until="2030-10-27T01:30")
    assert hands == [("1", "Main"), ("2", "Main")]


@pytest.mark.parametrize("address", [HANDS, LEDGER])
@pytest.mark.parametrize(
    ("search", "complaint"),
    [
        ({"number": "9" * 30}, "Hand: Ensure this value is less than"),
        ({"number": "seven"}, "Hand: Enter a whole number."),
        ({"table": "9" * 30}, "Table: There is no such table."),
        ({"guest": "a\0"}, "Guest: Null characters are not allowed."),
        ({"since": "tonight"}, "From: Give a day and a time"),
        ({"until": "0001-01-01T00:00"}, "To: The year must be from 1970"),
        ({"since": "2030-01-02T00:00", "until": "2030-01-01T00:00"}, "“To” is before “From”."),
    ],
)
def test_a_bad_search_says_why_and_finds_nothing(host, evening, address, search, complaint):
    response = host.get(address, search)
    assert complaint in words(response)
    assert response.context["cl"].result_count == 0


def test_a_replay_has_the_cards_rules_bets_stacks_and_reversal(host, party):
    table, eve = night.play_at_a_table_with_boxes(party)
    page = words(host.get(replay_of(table, 1)))
    for part in [
        "Banker wins, 8 over 6. Settled 2030-01-02 04:00:00 (Asia/Macau).",
        "1. Player 4♠ card 1 2. Banker 3♥ card 2 3. Player J♦ card 3 4. Banker 10♣ card 4 "
        "5. Player 2♠ card 5 6. Banker 5♥ card 6",
        "Player has 4 and draws, making 6: Player draws on Nothing to 5",
        f"1 {eve} 1,000 Banker 100 Banker wins: pays 1 to 1 +100 −5 195 1,090 Tie 5 Loses −5 0",
        "Reversed by boss, 2030-01-02 04:03:",
        "The wrong guest's bet",
        f"{eve} +5 for Tie, at Boxes (rehearsal) {eve} −95 for Banker",
        "marked in boxes",
    ]:
        assert part in page
    assert "Reverse this hand" not in page


def test_a_replay_pays_by_the_game_of_its_own_hand(host, party):
    table, _ = night.play_ez_and_then_standard(party)
    first, second = (words(host.get(replay_of(table, number))) for number in (1, 2))
    assert "Banker 100 Banker wins with a three-card 7: a push 0 100 1,200" in first
    assert "Dragon 7 5 Banker wins with a three-card 7: pays 40 to 1 +200 205" in first
    assert "1,200 Banker 100 Banker wins: pays 1 to 1 +100 −5 195 1,295" in second


def test_a_void_hand_shows_only_the_cards_that_guests_saw(host, party):
    _, eve = night.play_at_a_table_with_boxes(party)
    page = words(host.get(reverse("admin:void_replay", args=[VoidHand.objects.get().pk])))
    assert "Voided by boss" in page
    assert "A drink was spilled" in page
    assert (
        "1. Player 4♠ card 11 2. Banker Not seen card 12 3. Player 5♦ card 13 4. Banker Not" in page
    )
    assert f"1 {eve} Player 30" in page


def test_a_replay_gives_the_commitment_and_never_reads_a_seed_or_an_order(host, party):
    gala, _, bo = night.play_a_night(party)
    table = gala.tables.first()
    live = Shoe.objects.get(table=table, ending="")
    void = reverse("admin:void_replay", args=[VoidHand.objects.get().pk])
    with CaptureQueriesContext(connection) as queries:
        response = host.get(replay_of(table, 3))
        assert {host.get(address).status_code for address in (void, HANDS, LEDGER)} == {200}
    assert "secret" not in str(queries.captured_queries)
    assert live.commitment in response.text
    assert reverse("shoe", args=[table.slug, live.number]) in response.text
    assert f"in the tournament {bo} −5 Played" in words(response)


def test_only_a_reader_of_hands_sees_a_replay_and_only_the_pit_is_offered_a_reversal(host, party):
    table, _ = night.play_at_a_table_with_boxes(party)
    offer = reverse("admin:reverse_hand", args=[table.hands.get(number=4).pk])
    pages = replay_of(table, 4), reverse("admin:void_replay", args=[VoidHand.objects.get().pk])
    assert offer in host.get(pages[0]).text
    assert host.get(f"{HANDS}x/change/").status_code == 404
    log_in_with(host, "view_hand")
    assert "Banker wins" in words(host.get(pages[0]))
    assert offer not in host.get(pages[0]).text
    assert log_in_with(host, "view_entry").get(pages[0]).status_code == 403
    assert host.get(pages[1]).status_code == 403


def test_the_ledger_explains_every_kind_of_entry(host, party):
    assert set(explanations.SENTENCES) == set(Entry.Kind)
    _, eve = night.play_at_a_table_with_boxes(party)
    _, ann, bo = night.play_a_night(party)
    page = words(host.get(LEDGER))
    for line in [
        f"{eve} Win +100 house → stack Banker won hand 1",
        f"{eve} Gift +50 cage → stack Given by boss: Her birthday",
        f"{eve} Taken −10 stack → cage Taken by boss: Given twice",
        f"{eve} Reversal −95 stack → house Banker on hand 1 reversed by boss: The wrong guest",
        f"{eve} Commission Box −5 stack → house Commission marked in their box, now collected",
        f"Gala: Table 2 {ann} Carried In",
        f"Gala: Table 1 {bo} Forfeit −5 stack → house The minimum, for tournament hands",
    ]:
        assert line in page


@pytest.mark.parametrize(
    ("search", "rows"),
    [({"guest": "ann"}, 4), ({"number": 1}, 3), ({"guest": "Ann", "number": 1}, 2)],
)
def test_the_ledger_is_searched_by_guest_and_hand(host, evening, search, rows):
    assert host.get(LEDGER, search).context["cl"].result_count == rows


def test_a_long_list_counts_only_so_far_and_says_so(host, evening, monkeypatch):
    monkeypatch.setattr(long_lists, "MOST_COUNTED", 4)
    monkeypatch.setattr(EntryAdmin, "list_per_page", 2)
    newest = list(Entry.objects.order_by("-pk"))
    with CaptureQueriesContext(connection) as queries:
        response = host.get(LEDGER, {"p": 2, "o": "6"})
    assert list(response.context["cl"].result_list) == newest[2:4]
    assert "1 2 The latest 4 of more." in words(response)
    [count] = [query["sql"] for query in queries if 'FROM "table_entry" LIMIT' in query["sql"]]
    assert count.startswith("SELECT COUNT(*)")
    assert "LIMIT 5" in count


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's plan.")
def test_a_tables_hands_come_newest_first_without_sorting_them_all(host, party):
    boxes, _ = night.play_at_a_table_with_boxes(party)
    with CaptureQueriesContext(connection) as queries:
        listed = host.get(HANDS, {"table": boxes.pk}).context["cl"].result_list
    assert [hand.number for hand in listed] == [4, 2, 1]  # The third was void.
    [page] = [query["sql"] for query in queries if "of_shoe" in query["sql"]]
    assert "TEMP B-TREE" not in str(
        connection.connection.execute(f"EXPLAIN QUERY PLAN {page}").fetchall()
    )


def test_each_page_costs_the_same_queries_however_much_was_played(host, party):
    def costs():
        counts = []
        for address in (HANDS, LEDGER, reverse("admin:reports")):
            for search in ({}, {"guest": "e", "since": "2030-01-01T00:00"}):
                with CaptureQueriesContext(connection) as queries:
                    assert host.get(address, search).status_code == 200
                counts.append(len(queries))
        return counts

    table = party.open("main", BANKER_WINS)
    party.bet(table, party.seat(table, "Dee", 1), banker=5)
    party.deal(table)
    few = costs()
    night.play_at_a_table_with_boxes(party)
    party.now = party.now.replace(day=3)
    night.play_a_night(party)
    assert Hand.objects.count() > 5
    assert costs() == few
