"""Amounts are integer hundredths of a chip, so that commission is exact."""

from typing import Final

CHIP: Final = 100


def in_chips(amount: int) -> str:
    """An amount as a guest reads it: 250000 is "2,500" and 95 is "0.95"."""
    whole, hundredths = divmod(abs(amount), CHIP)
    sign = "-" if amount < 0 else ""
    return f"{sign}{whole:,}.{hundredths:02}" if hundredths else f"{sign}{whole:,}"
