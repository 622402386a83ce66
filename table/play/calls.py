"""The Stickperson's calls, as data. The browser puts them into words, in its own language."""

from table.play.locked import Message
from table.rules.cards import total, value
from table.rules.hand import Hand, Side, Winner


def call(name: str, **details: object) -> Message:
    return {"call": name, **details}


def shows(hand: Hand, side: Side) -> Message:
    first_two = hand.cards(side)[:2]
    return call("shows", side=side.value, total=total(first_two), natural=hand.is_natural(side))


def ruling(hand: Hand, side: Side) -> Message:
    """A side draws or stands. `total` and `against` name the cell of the chart that says so."""
    against = value(hand.player[2]) if side is Side.BANKER and hand.drew(Side.PLAYER) else None
    return call(
        "card_for" if hand.drew(side) else "stands",
        side=side.value,
        total=total(hand.cards(side)[:2]),
        against=against,
    )


def now_has(hand: Hand, side: Side) -> Message:
    return call("now_has", side=side.value, total=hand.total(side))


def result(hand: Hand) -> list[Message]:
    low, high = sorted(map(hand.total, Side))
    if hand.winner is Winner.TIE:
        outcome = call("tie", total=high)
    else:
        outcome = call("wins", side=hand.winner.value, total=high, over=low)
    return [outcome, *(call("pair", side=side.value) for side in hand.pairs)]
