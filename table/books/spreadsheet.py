"""Rows as CSV that Excel reads as it was meant."""

import csv
import io
import re
from collections.abc import Generator, Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Final, Self, TypeAlias

from django.utils import timezone

from table.rules.amounts import CHIP

Cell: TypeAlias = str | int | Decimal | None
Row: TypeAlias = Sequence[Cell]

BOM: Final = "\ufeff".encode()
# What Excel would run as a formula (it takes the full-width signs too), and what it would turn
# into a number or a date: 007, 1/2, 1e5.
_NOT_READ_AS_TEXT: Final = re.compile(r"[\s=+\-@＝＋－＠]|[(.$]?\d[\d\s.,:/%()eE+-]*\Z")


class Spelled(str):
    """A cell as CSV must spell it, and the `value` that a format with types can hold instead."""

    value: str | datetime

    @classmethod
    def of(cls, value: str | datetime, spelling: str) -> Self:
        cell = cls(spelling)
        cell.value = value
        return cell


def text(typed: object) -> str:
    """For anything that a guest or a host wrote. Quotes alone do not stop Excel."""
    words = str(typed)
    return Spelled.of(words, f"'{words}") if _NOT_READ_AS_TEXT.match(words) else words


def chips(amount: int) -> Decimal:
    return Decimal(amount) / CHIP


def local(at: datetime) -> tuple[str, str]:
    """The time, and its offset: Excel cannot read the two in one cell, and an hour may repeat."""
    at = timezone.localtime(at)
    offset = f"{at:%z}"
    clock = at.replace(tzinfo=None, microsecond=0)
    return Spelled.of(clock, f"{at:%Y-%m-%d %H:%M:%S}"), f"UTC{offset[:3]}:{offset[3:5]}"


def encode(rows: Iterable[Row]) -> bytes:
    lines = io.StringIO()
    csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return lines.getvalue().encode()


def pieces(batches: Iterable[Sequence[Row]]) -> Generator[bytes, None, None]:
    """A whole file, a batch at a time."""
    yield BOM
    yield from map(encode, batches)
