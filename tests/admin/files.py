"""Admin's downloads, read as a spreadsheet would read them."""

import csv
import io

from openpyxl import load_workbook


def chunks(response, after_each=lambda: None):
    found = []
    for chunk in response.streaming_content:
        found.append(chunk)
        after_each()
    return found


def workbook_of(response):
    return load_workbook(io.BytesIO(b"".join(chunks(response))))


def rows_of(response):
    """Each row by its headings. Only a cell that is written as a number is read as one."""
    if response["Content-Type"].startswith("text/csv"):
        content = b"".join(chunks(response)).decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(content), quoting=csv.QUOTE_NONNUMERIC))
    headings, *rows = workbook_of(response).active.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def columns(rows, *headings):
    return [tuple(row[heading] for heading in headings) for row in rows]
