"""The shoe and the felt. A card's face leaves here only once it is turned, or has begun to lift."""

from table.play.public import parts
from table.play.show.deadlines import running
from table.play.state import TableState
from table.rules import fairness
from table.rules.cards import DECK, Card
from table.rules.hand import Side
from table.rules.shoe import DECKS


def shoe(table: TableState) -> parts.Shoe:
    round_ = table.round
    return parts.Shoe(round_.shoe.number, round_.holder, round_.shoe.commitment)


def seal(table: TableState) -> parts.Seal | None:
    row = table.round.shoe
    if not row.sealed:
        return None
    mixed = fairness.digest([bytes.fromhex(one) for one in row.contributions])
    return parts.Seal(row.cut, row.cut_by, len(row.contributions), mixed.hex())


def supply(table: TableState) -> parts.Supply:
    round_, order = table.round, table.round.shoe.order
    if not round_.shoe.sealed:
        return parts.Supply(len(DECK) * DECKS, cut_card=False, last_hand=False, burn=None)
    out = round_.position + round_.drawn
    last_hand = order.is_last_hand(round_.position)
    burn_on_show = round_.drawn == 0 and 0 < round_.position == order.first_position
    return parts.Supply(
        cards_left=len(order.cards) - out,
        cut_card=last_hand or order.cut_card_is_out(out),
        last_hand=last_hand,
        burn=parts.Burn(order.cards[0], order.burned) if burn_on_show else None,
    )


def dealt(table: TableState) -> parts.Dealt:
    on_felt = [side for side, _ in table.turning_order]
    return parts.Dealt(on_felt.count(Side.PLAYER), on_felt.count(Side.BANKER))


def face_up(table: TableState) -> parts.Cards:
    cards: dict[Side, list[Card]] = {side: [] for side in Side}
    for side, index in table.turning_order[: table.round.turned]:
        cards[side].append(table.secret_hand.cards(side)[index])
    return parts.Cards(cards[Side.PLAYER], cards[Side.BANKER])


def held_card(table: TableState) -> parts.HeldCard | None:
    round_ = table.round
    if not round_.squeezing:
        return None
    hand = table.secret_hand
    side, index = hand.turning_order[round_.turned]
    return parts.HeldCard(
        side=side,
        index=index,
        tag=round_.squeezers[side],
        until=running(table, round_.step_at),
        face=hand.cards(side)[index] if round_.lifted else None,
    )
