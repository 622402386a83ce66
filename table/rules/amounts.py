"""Amounts are integer hundredths of a chip, so that commission is exact."""

from typing import Final

CHIP: Final = 100


def in_chips(amount: int) -> str:
    """An amount as a guest reads it: 250000 is "2,500" and 95 is "0.95"."""
    whole, hundredths = divmod(abs(amount), CHIP)
    sign = "-" if amount < 0 else ""
    return f"{sign}{whole:,}.{hundredths:02}" if hundredths else f"{sign}{whole:,}"


def so_many_chips(amount: int) -> str:
    """An amount with its noun: 100 is "1 chip" and 150 is "1.50 chips"."""
    return f"{in_chips(amount)} {'chip' if abs(amount) == CHIP else 'chips'}"


def so_many(count: int, one: str, many: str = "") -> str:
    """A count with its noun, in English: "1 hand", "2,000 hands". Guests' text uses `ngettext`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
