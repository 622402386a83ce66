"""A finished shoe's record, as docs/fairness.md describes it, and reading one from a file."""

import hashlib
import json
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Final, Literal

import msgspec

from table.rules.bets import Game
from table.rules.cards import RANKS, SUITS
from table.rules.hand import Side, Winner
from table.rules.prices import Price

# Room for a shoe with every bet made from every seat on every hand, pretty-printed.
LARGEST_BYTES: Final = 8 * 2**20
HEADING: Final = ("table", "shoe", "ending", "cut_by", "numbers")

_FACE: Final = msgspec.Meta(pattern=rf"\A[{RANKS}][{SUITS}]\Z", description="a card such as TD")
_HEX: Final = msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z", description="64 lower-case hex digits")
_KEY: Final = msgspec.Meta(pattern=r"\A[-\w]{1,50}\Z", description="one short word")

Face = Annotated[str, _FACE]
Hex = Annotated[str, _HEX]
Key = Annotated[str, _KEY]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]


class BadRecord(Exception):
    """Its message is one line: the cause, after its place if it has one."""


class Payout(msgspec.Struct):
    seat: Count
    bet: Key
    stake: Count
    returned: Count
    owed: Count
    commission: Count
    dealer: Key


class Settled(msgspec.Struct):
    hand: Count
    player: tuple[Face, ...]
    banker: tuple[Face, ...]
    player_total: Count
    banker_total: Count
    winner: Winner
    pairs: tuple[Side, ...]
    winning_bets: tuple[Key, ...]
    payouts: tuple[Payout, ...]


class Terms(msgspec.Struct):
    hand: Count
    game: Game
    side_bets: tuple[Key, ...]
    commission_boxes: bool


class Prices(msgspec.Struct):
    """They hold from that hand until the next entry's."""

    from_hand: Count
    bets: Mapping[Key, Price]


class Void(msgspec.Struct):
    hand: Count
    spent: Count
    player: tuple[Face, ...]
    banker: tuple[Face, ...]
    cards: tuple[Face, ...]


class Burn(msgspec.Struct):
    card: Face
    count: Count
    cards: tuple[Face, ...]


class Numbers(msgspec.Struct):
    first: Count
    last: Count


class Record(msgspec.Struct):
    table: Key
    shoe: Count
    commitment: Hex
    seed: Hex
    ending: Literal["last_hand", "host", "closed"]
    contributions: tuple[Hex, ...]
    digest: Hex
    cut: Count
    cut_by: Count | None
    burn: Burn
    numbers: Numbers | None
    hands: tuple[Settled, ...]
    terms: tuple[Terms, ...]
    voids: tuple[Void, ...]
    rest: tuple[Face, ...]
    checksums: dict[str, str]
    prices: tuple[Prices, ...] = ()
    """A record of 0.1.0 has none."""
    prices_checksum: str | None = None


class _Kind(msgspec.Struct):
    commitment: str
    seed: str | None
    rehearsal: bool = False


def checksums(record: Mapping[str, Any]) -> dict[str, str]:
    """Cover what no card can vouch for, such as a losing stake. Anyone can work them out."""
    about: dict[str, list[object]] = defaultdict(list)
    for entry in (*record["hands"], *record["terms"], *record["voids"]):
        about[str(entry["hand"])].append(entry)
    parts = {"heading": {field: record[field] for field in HEADING}, **about}
    return {name: _checksum(part) for name, part in parts.items()}


def prices_checksum(prices: Sequence[Prices]) -> str | None:
    """Apart from the others, which are as they were before prices were kept."""
    return _checksum(msgspec.to_builtins(prices)) if prices else None


def _checksum(value: object) -> str:
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def read(content: bytes) -> tuple[Record, dict[str, str]]:
    """The record in a file, and what its checksums should be."""
    if len(content) > LARGEST_BYTES:
        raise BadRecord(f"it is over {LARGEST_BYTES // 2**20} MB, too large for a shoe's record")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeError:
        raise BadRecord("it is not UTF-8 text. Save it again as UTF-8") from None
    if not text.strip():
        raise BadRecord("it is empty")
    try:
        fields = msgspec.json.decode(text)
        kind = msgspec.convert(fields, _Kind)
        if kind.rehearsal:
            raise BadRecord("it is a rehearsal shoe. The host chose its cards, so it has no proof")
        if kind.seed is None:
            raise BadRecord(
                "the shoe was still live, so it has no seed. Save it again once it ends"
            )
        return msgspec.convert(fields, Record), checksums(fields)
    except msgspec.ValidationError as error:
        raise BadRecord(f"it is not a shoe's record: {_briefly(error)}") from None
    except msgspec.DecodeError as error:
        raise BadRecord(f"it is not whole, valid JSON: {_briefly(error)}") from None
    except RecursionError:
        raise BadRecord("it is nested too deeply to be a shoe's record") from None


def _briefly(error: Exception) -> str:
    """The library quotes a bad value whole, however long, and puts its place last."""
    cause, at, place = str(error).rpartition(" - at ")
    for kind in (_FACE, _HEX, _KEY):
        cause = cause.replace(f"`str` matching regex {kind.pattern!r}", str(kind.description))
    # Cut first: `shorten` takes seconds over megabytes of words.
    return textwrap.shorten(cause[:500], 120) + at + textwrap.shorten(place[:500], 120)
