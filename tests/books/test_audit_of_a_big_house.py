"""What the audit costs as a house grows, and what it shows meanwhile."""

import re
from io import StringIO
from weakref import WeakSet

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.models import Q
from django.test.utils import CaptureQueriesContext

from table.books import audit
from table.books.audit import (
    balance,
    entries,
    hosts,
    records,
    replay,
    shelf,
    stacks,
    tournaments,
    wagers,
)
from table.books.audit import nights as purses
from table.models import Entry, Hand, Night, Stack, Table
from table.play.pit import chips
from table.play.pit.tournaments import start_tournament
from tests.books import night
from tests.books.tampering import change, faults_after

pytestmark = pytest.mark.django_db


def queries_of_an_audit():
    with CaptureQueriesContext(connection) as queries:
        assert list(audit.faults()) == []
    return len(queries)


def play_a_hand(party, table, guests):
    for guest in guests:
        party.bet(table, guest, banker=10)
        chips.give(party.order(), guest.stacks.get(), 500)
    party.deal(table)


def test_more_tables_and_nights_cost_no_more_queries_whether_they_have_dealt_or_not():
    party = night.Party()

    def grow(number):
        party.open(f"idle-{number}", None)
        party.night()
        for table in (party.open(f"busy-{number}", None), party.night().tables.first()):
            play_a_hand(party, table, [party.seat(table, f"Guest {number} {table.pk}", 1)])

    grow(0)
    few = queries_of_an_audit()
    for number in range(1, 4):
        grow(number)
    assert queries_of_an_audit() == few


def test_a_bigger_tournament_costs_no_more_queries():
    def queries_with(tables, seats):
        party = night.Party()
        gala = party.night(10 * tables)
        seated = {
            table: [party.seat(table, f"Guest {table.pk} {seat}", seat) for seat in seats]
            for table in gala.tables.all()
        }
        start_tournament(party.order(), gala, 2, 500)
        for table, guests in seated.items():
            for guest in guests:
                party.bet(table, guest, banker=10, tie=1)
            party.deal(table)
            party.deal(table)
        return queries_of_an_audit()

    with transaction.atomic():
        few = queries_with(1, [1])
        transaction.set_rollback(True)
    assert queries_with(3, [1, 2, 3]) == few


def a_varied_house():
    party = night.Party()
    night.play_at_a_table_with_boxes(party)
    party.open("idle", None)
    night.play_ez_and_then_standard(party)
    night.play_a_night(party)
    party.night()


@pytest.fixture
def house(scene):
    scene(a_varied_house)


EVERYWHERE = (
    "UPDATE table_stack SET net = net + 1;UPDATE table_wager SET commission = 7;"
    "UPDATE table_shoe SET commitment = 'x';UPDATE table_purse SET chips = 1;"
    "UPDATE table_action SET reason = '';UPDATE table_contestant SET net = 1"
)


def test_it_finds_the_same_however_little_it_holds_at_a_time(house, monkeypatch):
    found = faults_after(EVERYWHERE)
    assert all(f"Table {table.slug}," in found for table in Table.objects.all())
    monkeypatch.setattr(audit, "READ_TOGETHER", 2)
    monkeypatch.setattr(records, "MOST_TERMS", 1)
    monkeypatch.setattr(shelf, "MOST_OWNERS", 2)
    for rows in (1, 3, 8):
        monkeypatch.setattr(shelf, "MOST_ROWS", rows)
        assert list(audit.faults()) == []
        assert faults_after(EVERYWHERE) == found


def test_a_shelf_holds_no_more_than_its_share_of_the_rows(house, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_ROWS", 6)
    held = WeakSet()

    def read(rows, owner):
        for entry in rows.iterator():
            held.add(entry)
            yield entry.stack_id, entry

    ledger = shelf.Shelf(Entry.objects.order_by("pk"), "stack_id", Q(), read=read)
    keys = Stack.objects.order_by("pk").values_list("pk", flat=True)
    sizes = [len(held) for stack in keys for _ in ledger.of(stack)]
    assert len(sizes) == Entry.objects.count()
    assert max(map(ledger.count, keys)) > 6 + 1 >= max(sizes)


@pytest.mark.parametrize(
    ("model", "column", "row"),
    [
        ("round", "opened_at", "table_id = {table}"),
        ("shoe", "opened_at", "table_id = {table}"),
        ("hand", "settled_at", "table_id = {table}"),
        ("stack", "idle_since", "table_id = {table}"),
        ("entry", "at", "stack_id IN (SELECT id FROM table_stack WHERE table_id = {table})"),
    ],
)
def test_a_record_that_cannot_be_read_stops_the_check_of_its_own_table_alone(
    house, model, column, row
):
    where = row.format(table=Table.objects.get(slug="ez").pk)
    found = faults_after(f"UPDATE table_{model} SET {column} = '2030-13-45 00:00' WHERE {where}")
    assert found == "Table ez: a record holds the wrong type, so the rest went unchecked."


def test_terms_that_only_equal_the_last_hands_are_read_for_themselves(house):
    hand = Hand.objects.get(table__slug="boxes", number=4)
    found = faults_after(change("hand", hand.pk, "terms = json_set(terms, '$.minimum', 500.0)"))
    assert found == "Table boxes, hand 4: its terms cannot be read."


def test_a_program_may_check_one_table_night_hand_or_stack_by_itself(house):
    with connection.cursor() as cursor:
        for statement in EVERYWHERE.split(";"):
            cursor.execute(statement)
    whole = list(audit.faults())
    table, gala = Table.objects.get(slug="boxes"), Night.objects.earliest("pk")
    found = [
        *replay.faults(table, table.round),
        *stacks.faults(table, table.round),
        *hosts.faults(table),
    ]
    assert [f"Table boxes, {f}." for f in found] == [f for f in whole if "Table boxes," in f]
    at_night = [*purses.faults(gala), *tournaments.faults(gala)]
    assert [f"Night gala, {f}." for f in at_night] == [f for f in whole if "Night gala," in f]

    hand = table.hands.get(number=4)
    (wager,) = hand.wagers.all()
    assert list(wagers.faults(hand, [wager], {wager.pk: wager.entries.all()})) == [
        "hand 4, seat 2 on banker: its commission is 0.07, not 1"
    ]
    stack = table.stacks.get()
    books = balance.Balance(stack)
    for entry in entries.of(stack):
        list(books.post(entry))
    assert books.chips == stack.chips


class Terminal(StringIO):
    def isatty(self):
        return True

    def lines(self):
        """As they are left on the screen."""
        left = []
        for line in self.getvalue().split("\n"):
            shown = ""
            for part in line.split("\r"):
                shown = part + shown[len(part) :]
            left.append(shown.rstrip())
        return "\n".join(left)


def test_a_terminal_is_shown_progress_and_nothing_else_is(house):
    out, piped, err, terminal = StringIO(), StringIO(), StringIO(), Terminal()
    call_command("audit", stdout=piped, stderr=err)
    call_command("audit", stdout=out, stderr=terminal)
    assert (out.getvalue(), err.getvalue(), terminal.lines()) == (piped.getvalue(), "", "")
    shown = list(map(int, re.findall(r"\rAuditing: (\d+)%", terminal.getvalue())))
    assert shown == sorted(set(shown))
    assert (shown[0], shown[-1]) == (0, 100)
    assert len(shown) > Table.objects.count()


def test_progress_makes_way_for_faults_on_the_same_terminal(house):
    Stack.objects.update(net=1)
    terminal = Terminal()
    with pytest.raises(CommandError):
        call_command("audit", stdout=terminal, stderr=terminal)
    assert terminal.lines().splitlines() == list(audit.faults())
    assert not re.search(r"%[^\r]", terminal.getvalue())
