"""The exports as XLSX, read back by another library than the one that wrote them."""

import tempfile
from datetime import datetime

import pytest

from table.books import workbook
from table.models import Entry
from table.play.pit import chips
from table.rules.seats import SEATS
from tests.admin.desk import at
from tests.admin.files import rows_of, workbook_of
from tests.books import night
from tests.books.evening import BANKER_WINS

pytestmark = pytest.mark.django_db

NAMES = ["Dec 25", "TRUE", "£5", "=1+1", "007", "#N/A", "<r>&</r>", "http://a.b", "'quoted", "美玲"]


def test_whatever_was_typed_is_a_text_cell_with_nothing_added(host):
    party = night.Party()
    table = party.open("main", BANKER_WINS, name="1/2")
    for seat, name in zip(SEATS, NAMES, strict=True):
        party.bet(table, party.seat(table, name, seat), player=5)
    party.deal(table)
    chips.reverse(party.order("{=SUM(A1)}"), table.hands.get())
    for name, heading, typed in [
        ("standings", "Guest", NAMES),
        ("ledger", "Guest", NAMES),
        ("hands", "Table", ["1/2"]),
        ("hands", "Reason", ["{=SUM(A1)}"]),
    ]:
        sheet = workbook_of(host.get(at("export", name, "xlsx"))).active
        [cells] = [column[1:] for column in sheet.columns if column[0].value == heading]
        found = {(cell.value, cell.data_type, cell.number_format) for cell in cells}
        assert found == {(words, "s", "@") for words in typed}


@pytest.mark.parametrize("name", ["hands", "ledger", "standings"])
def test_a_workbook_has_the_csv_files_rows_with_times_as_times(host, name):
    night.play_at_a_table_with_boxes(night.Party())
    response = host.get(at("export", name, "xlsx"))
    assert response["Content-Disposition"].endswith('.xlsx"')
    typed = [
        row | ({"Time": datetime.fromisoformat(row["Time"])} if "Time" in row else {})
        for row in rows_of(host.get(at("export", name)))
    ]
    assert typed
    assert typed == [
        {heading: "" if cell is None else cell for heading, cell in row.items()}
        for row in rows_of(response)
    ]


def test_more_rows_than_a_sheet_holds_go_on_to_the_next(host, evening, monkeypatch):
    monkeypatch.setattr(workbook, "ROWS_A_SHEET", 4)
    book = workbook_of(host.get(at("export", "ledger", "xlsx")))
    assert book.sheetnames == ["Ledger", "Ledger 2", "Ledger 3"]
    firsts = [[cell.value for cell in sheet["A"]] for sheet in book]
    assert {column[0] for column in firsts} == {"Entry"}
    entries = Entry.objects.order_by("pk").values_list("pk", flat=True)
    assert [pk for column in firsts for pk in column[1:]] == list(entries)


def test_a_workbook_leaves_nothing_on_disk_even_if_it_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    batches = [[("Guest",), ("Mei",)], [("Jun",)]]
    assert b"".join(workbook.pieces("Whole", batches)).startswith(b"PK")
    half = workbook.pieces("Half", batches)
    next(half)
    assert len(list(tmp_path.iterdir())) == 1
    half.close()
    assert list(tmp_path.iterdir()) == []
