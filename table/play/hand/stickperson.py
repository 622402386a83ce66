"""What the Stickperson says of the cards."""

from table.play.public import calls
from table.rules.cards import total, value
from table.rules.hand import Hand, Side


def shows(hand: Hand, side: Side) -> calls.Shows:
    return calls.Shows(side, total(hand.cards(side)[:2]), hand.is_natural(side))


def ruling(hand: Hand, side: Side) -> calls.CardFor | calls.Stands:
    """A side draws or stands. `total` and `against` name the cell of the chart that says so."""
    against = value(hand.player[2]) if side is Side.BANKER and hand.drew(Side.PLAYER) else None
    call = calls.CardFor if hand.drew(side) else calls.Stands
    return call(side, total(hand.cards(side)[:2]), against)


def now_has(hand: Hand, side: Side) -> calls.NowHas:
    return calls.NowHas(side, hand.total(side))


def result(hand: Hand) -> list[calls.Call]:
    low, high = sorted(map(hand.total, Side))
    outcome = calls.Wins(hand.won_by, high, low) if hand.won_by else calls.Tie(high)
    return [outcome, *map(calls.Pair, hand.pairs)]
