"""The shoe and the felt. A card's face leaves here only once it is turned, or has begun to lift."""

from table.play.locked import LockedTable, Message
from table.play.public.deadlines import running
from table.rules import fairness
from table.rules.cards import DECK
from table.rules.hand import Side
from table.rules.shoe import DECKS


def shoe(table: LockedTable) -> Message:
    round_ = table.round
    return {
        "number": round_.shoe.number,
        "seat": round_.holder,
        "commitment": round_.shoe.commitment,
    }


def seal(table: LockedTable) -> Message | None:
    """What went into the shoe's order besides its seed, once that is fixed."""
    row = table.round.shoe
    if not row.sealed:
        return None
    mixed = fairness.digest([bytes.fromhex(one) for one in row.contributions])
    return {
        "cut": row.cut,
        "cut_by": row.cut_by,
        "contributions": len(row.contributions),
        "digest": mixed.hex(),
    }


def supply(table: LockedTable) -> Message:
    """What can be seen of the shoe from outside it."""
    round_, order = table.round, table.round.shoe.order
    if not round_.shoe.sealed:
        return {
            "cards_left": len(DECK) * DECKS,
            "cut_card": False,
            "last_hand": False,
            "burn": None,
        }
    out = round_.position + round_.drawn
    last_hand = order.is_last_hand(round_.position)
    burn_on_show = round_.drawn == 0 and 0 < round_.position == order.first_position
    return {
        "cards_left": len(order.cards) - out,
        "cut_card": last_hand or order.cut_card_is_out(out),
        "last_hand": last_hand,
        "burn": {"card": order.cards[0], "count": order.burned} if burn_on_show else None,
    }


def dealt(table: LockedTable) -> dict[str, int]:
    """How many cards lie on each side, face up or down."""
    on_felt = [side for side, _ in table.turning_order]
    return {side.value: on_felt.count(side) for side in Side}


def face_up(table: LockedTable) -> dict[str, list[str]]:
    cards: dict[str, list[str]] = {side.value: [] for side in Side}
    for side, index in table.turning_order[: table.round.turned]:
        cards[side].append(table.secret_hand.cards(side)[index])
    return cards


def squeeze(table: LockedTable) -> Message | None:
    """The card that is in a guest's hands."""
    round_ = table.round
    if not round_.squeezing:
        return None
    hand = table.secret_hand
    side, index = hand.turning_order[round_.turned]
    return {
        "side": side.value,
        "index": index,
        "tag": round_.squeezers[side],
        "until": running(table, round_.step_at),
        "face": hand.cards(side)[index] if round_.lifted else None,
    }
