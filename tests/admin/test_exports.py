import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest
from django.db import connection
from django.urls import reverse

from table.books import exports, spreadsheet
from table.models import Entry
from table.play.pit import chips
from tests.admin.desk import words
from tests.admin.files import chunks, columns, rows_of
from tests.admin.reading import HANDS, LEDGER, log_in_with
from tests.books import night
from tests.books.evening import BANKER_WINS

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def small_batches_in_macau(settings, monkeypatch):
    settings.TIME_ZONE = "Asia/Macau"
    monkeypatch.setattr(exports, "BATCH", 2)


def address(name):
    return reverse("admin:export", args=[name])


def download(client, name, **query):
    return rows_of(client.get(address(name), query))


def test_hands_are_exported_in_order_with_void_and_reversed_ones_marked(host):
    night.play_at_a_table_with_boxes(night.Party())
    rows = download(host, "hands")
    assert columns(rows, "Hand", "Status", "Player cards", "Banker cards", "House result") == [
        (1, "reversed", "4S JD 2S", "3H TC 5H", -90),
        (2, "settled", "4D 5C", "5H 4C", 0),
        (3, "void", "4S 5D", "", 0),
        (4, "settled", "4S JD 2S", "3H TC 5H", -19),
    ]
    assert columns(rows[:1], "Time", "Zone", "Staked", "Commission", "Reason") == [
        ("2030-01-02 04:00:00", "UTC+08:00", 105, 5, "The wrong guest's bet")
    ]


def test_a_guests_ledger_rows_add_up_to_their_stack(host, evening):
    rows = download(host, "ledger")
    assert [row["Entry"] for row in rows] == sorted(Entry.objects.values_list("pk", flat=True))
    assert [row["Change to stack"] for row in rows if row["Guest"] == "Ann"] == [
        1000,
        25,
        -1.25,
        -10,
    ]


def test_exports_keep_to_a_table_a_night_or_days(host):
    party = night.Party()
    ez, _ = night.play_ez_and_then_standard(party)
    party.now = party.now.replace(day=5)
    gala, _, _ = night.play_a_night(party)
    at_gala = {("Gala", "Table 1"), ("Gala", "Table 2")}
    for name in ("hands", "ledger"):
        for query, places in [
            ({"table": ez.pk}, {("", "Ez")}),
            ({"night": gala.pk}, at_gala),
            ({"last": "2030-01-05"}, {("", "Ez")}),
            ({"first": "2030-01-06", "last": "2030-01-06"}, at_gala),
            ({"first": "2030-01-07"}, set()),
        ]:
            assert set(columns(download(host, name, **query), "Night", "Table")) == places
    standings = download(host, "standings", night=gala.pk)
    assert columns(standings, "Tournament", "Place", "Guest", "Net result") == [
        *((1, 1, "Bo", -10), (1, 2, "Ann", -20)),
        *(("", 1, "Cy", 0), ("", 2, "Bo", -10), ("", 3, "Ann", -20)),
    ]
    assert columns(download(host, "standings")[5:], "Table", "Guest", "Net result") == [
        ("Ez", "Fay", 295)
    ]


@pytest.mark.parametrize(
    "typed",
    ["=1+1", "+x", "-x", "@x", "\t=1", "\r=1", "\n=1", " =1", "＝1+1", "007", "1/2", "1e5", "5%"],
)
def test_what_excel_would_work_out_is_kept_as_text(typed):
    assert spreadsheet.text(typed) == f"'{typed}"


@pytest.mark.parametrize("typed", ["Ann", "7 Up", "美玲", 'a,"b"=c', ""])
def test_other_text_is_left_alone(typed):
    assert spreadsheet.text(typed) == typed


def test_the_largest_and_smallest_amounts_are_written_plainly():
    row = [spreadsheet.chips(amount) for amount in (10**13, -1, 0)]
    assert spreadsheet.encode([row]) == b"100000000000,-0.01,0\r\n"
    assert row[1] == Decimal("-0.01")


@pytest.mark.parametrize("name", ["hands", "ledger", "standings"])
def test_no_name_or_reason_reaches_a_file_as_a_formula(host, name):
    party = night.Party()
    table = party.open("main", BANKER_WINS, name="@美玲")
    party.bet(table, party.seat(table, "=1+1", 1), player=5)
    party.deal(table)
    party.void(table, "+x")
    chips.reverse(party.order('-x,"=2"'), table.hands.get())
    content = b"".join(chunks(host.get(address(name))))
    assert content.startswith(b'\xef\xbb\xbf"')
    assert content.count(b"\n") == content.count(b"\r\n") > 1
    texts = [cell for row in download(host, name) for cell in row.values() if isinstance(cell, str)]
    assert "'@美玲" in texts
    assert not [text for text in texts if text.startswith(tuple("=+-@"))]


@pytest.mark.django_db(transaction=True)
def test_an_export_is_read_as_it_is_sent_while_someone_else_writes(host, evening):
    response = host.get(address("ledger"), headers={"accept-encoding": "gzip"})
    assert response.streaming
    assert response["Content-Encoding"] != "gzip"
    renames = iter(range(100))
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as writer:

        def rename_and_keep_the_lock():
            writer.execute(f"UPDATE table_table SET name = 'Name {next(renames)}'")
            writer.commit()
            writer.execute("BEGIN IMMEDIATE")

        sent = chunks(response, rename_and_keep_the_lock)
    assert [chunk.count(b"\n") for chunk in sent] == [0, 2, 2, 2, 2, 1]
    assert b"Name 0" in sent[1]
    assert b"Name 3" in sent[-1]


def test_an_export_needs_leave_to_read_its_records_and_a_sound_query(client):
    def statuses():
        return [client.get(address(n)).status_code for n in ("hands", "ledger", "standings", "x")]

    assert statuses() == [302] * 4
    for permission, expected in [
        ("view_table", [403, 403, 403, 404]),
        ("view_hand", [200, 403, 200, 404]),
        ("view_entry", [403, 200, 200, 404]),
    ]:
        log_in_with(client, permission)
        assert statuses() == expected
    refusal = client.get(address("ledger"), {"table": "x"})
    assert refusal.status_code == 400
    assert "There is no such table." in refusal.text


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_lists_export_has_the_rows_that_the_list_finds(host, kind):
    party = night.Party()
    boxes, eve = night.play_at_a_table_with_boxes(party)
    night.play_ez_and_then_standard(party)

    def hands(**search):
        return columns(rows_of(host.get(f"{HANDS}found.{kind}", search)), "Table", "Hand")

    at_boxes, at_ez = [("Boxes", n) for n in (1, 2, 3, 4)], [("Ez", 1), ("Ez", 2)]
    assert hands() == at_boxes + at_ez
    assert hands(table=boxes.pk) == hands(table__id__exact=boxes.pk) == at_boxes
    assert hands(guest="fay") == at_ez
    assert hands(guest="eve", number=3) == [("Boxes", 3)]
    assert hands(winner__exact="tie") == [("Boxes", 2)]
    assert hands(since="2030-01-02T04:01", until="2030-01-02T04:02") == at_boxes[1:]
    for search in [
        {"kind__exact": "reversal"},
        {"guest": "Fay", "number": 2},
        {"stack__id__exact": eve.stacks.get().pk, "since": "2030-01-02T04:01"},
        {"wager__hand__id__exact": boxes.hands.get(number=1).pk},
    ]:
        listed = sorted(entry.pk for entry in host.get(LEDGER, search).context["cl"].result_list)
        assert 0 < len(listed) < Entry.objects.count()
        assert [
            row["Entry"] for row in rows_of(host.get(f"{LEDGER}found.{kind}", search))
        ] == listed


def test_a_lists_export_needs_leave_to_read_it_and_says_what_is_wrong_with_a_search(host):
    refused = host.get(f"{LEDGER}found.csv", {"since": "soon"}, follow=True)
    assert "From: " in words(refused)
    assert refused.context["cl"].search.errors.keys() == {"since"}
    assert host.get(f"{HANDS}found.csv", {"shoe__secret_seed__startswith": "a"}).status_code == 400
    assert host.get(f"{HANDS}found.pdf").status_code == 404
    log_in_with(host, "view_hand")
    assert [host.get(f"{at}found.csv").status_code for at in (HANDS, LEDGER)] == [200, 403]
