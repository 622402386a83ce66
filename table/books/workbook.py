"""Rows as an XLSX workbook. Its cells have types, so Excel never has to guess at a name."""

from collections.abc import Generator, Iterable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from xlsxwriter import Workbook

from table.books.spreadsheet import Row, Spelled

ROWS_A_SHEET: Final = 1_048_576
"""Excel's limit. A longer export goes on to further sheets."""
PIECE: Final = 256 * 1024
WIDTHS: Final = {"Time": 19, "Night": 18, "Table": 18, "Guest": 22, "For": 44, "Reason": 32}
USUAL_WIDTH: Final = 15


def pieces(title: str, batches: Iterable[Sequence[Row]]) -> Generator[bytes, None, None]:
    """A whole file, whose first row is its headings.

    It is put together on disk, and none of it can be sent before the last row. Until then each
    batch gives an empty piece, at which the caller may give up.
    """
    with TemporaryDirectory(prefix="casino-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "export.xlsx")
        book = Workbook(path, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheets = _Sheets(book, title)
        for batch in batches:
            for row in batch:
                sheets.add(row)
            yield b""
        book.close()
        with path.open("rb") as file:
            yield from iter(partial(file.read, PIECE), b"")


class _Sheets:
    def __init__(self, book: Workbook, title: str) -> None:
        self._book, self._title, self._line = book, title, 0
        self._headings: Row = ()
        self._bold = book.add_format({"bold": True})
        # Formatted as text too, or Excel would guess after all when the cell is edited.
        self._text = book.add_format({"num_format": "@"})
        self._time = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})

    def add(self, row: Row) -> None:
        if not self._headings:
            self._headings = row
            self._begin_sheet()
            return
        if self._line == ROWS_A_SHEET:
            self._begin_sheet()
        for column, cell in enumerate(row):
            value = cell.value if isinstance(cell, Spelled) else cell
            if isinstance(value, str):
                self._sheet.write_string(self._line, column, value, self._text)
            elif isinstance(value, datetime):
                self._sheet.write_datetime(self._line, column, value, self._time)
            elif value is not None:
                self._sheet.write_number(self._line, column, value)
        self._line += 1

    def _begin_sheet(self) -> None:
        number = len(self._book.worksheets()) + 1
        name = self._title if number == 1 else f"{self._title} {number}"
        self._sheet, self._line = self._book.add_worksheet(name), 1
        self._sheet.freeze_panes(1, 0)
        for column, heading in enumerate(map(str, self._headings)):
            self._sheet.set_column(column, column, WIDTHS.get(heading, USUAL_WIDTH))
            self._sheet.write_string(0, column, heading, self._bold)
