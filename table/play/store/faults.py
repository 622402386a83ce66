"""A note for the host of what stopped a table."""

from pathlib import Path
from traceback import extract_tb

from table.models import Round


def note(table_id: int, error: Exception) -> None:
    """Only its kind and place: an error's own words could quote a card that is yet to be dealt."""
    frame = extract_tb(error.__traceback__)[-1]
    where = f"{Path(frame.filename).name}, line {frame.lineno}"
    Round.objects.filter(pk=table_id).update(fault=f"{type(error).__name__} in {where}")
