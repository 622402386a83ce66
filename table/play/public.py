"""The one gate for what clients see. Everything is listed by name, and no row goes out whole.

A card's face leaves here only once it is turned, or has begun to lift.
"""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

from table.models import ChatLine, Guest, Hand, Phase, Stack, Step, Wager
from table.play.locked import LockedTable, Message
from table.rules import roads as road_rules
from table.rules.amounts import CHIP
from table.rules.bets import BETS
from table.rules.hand import Side
from table.rules.seats import base_dealer

CHAT_LINES_SHOWN = 30


def milliseconds(time: datetime | None) -> int | None:
    return None if time is None else int(time.timestamp() * 1000)


def snapshot(table: LockedTable) -> Message:
    """All that every socket may know. Each adds its own `you`."""
    round_, hands = table.round, table.settled_hands()
    chat = table.row.chat.select_related("guest").order_by("-id")[:CHAT_LINES_SHOWN]
    message: Message = {
        "type": "snapshot",
        "version": round_.version,
        "now": milliseconds(table.now),
        "table": settings(table),
        "hand": round_.hand,
        "phase": round_.phase,
        "closes_at": milliseconds(round_.closes_at),
        "draw_by": draw_by(table),
        "shoe": shoe(table),
        "supply": supply(table),
        "seats": [seat(stack) for _, stack in table.seated()],
        "calls": round_.calls,
        "squeeze": squeeze(table),
        "roads": roads(hands),
        "watchers": round_.watchers,
        "chat": [chat_line(line) for line in reversed(chat)],
    }
    if round_.phase in (Phase.DEALING, Phase.PAYING):
        message["cards"], message["dealt"] = face_up(table), dealt(table)
    if round_.phase == Phase.PAYING:
        message["result"] = result(hands[-1], list(hands[-1].wagers.order_by("id")))
    return message


def you(table: LockedTable, guest_ids: Collection[int]) -> dict[int, Message]:
    """What each of these guests alone is told. The table must have been saved."""
    stacks = {s.guest_id: s for s in Stack.objects.filter(table=table.row, guest__in=guest_ids)}
    told = {}
    for guest in Guest.objects.filter(pk__in=guest_ids):
        stack = stacks.get(guest.pk)
        told[guest.pk] = {
            "seat": stack and stack.seat,
            "tag": guest.pk,
            "name": guest.name,
            "stack": stack and stack.chips,
            "net": stack.net if stack else 0,
            "played_ms": played_ms(stack, table.now) if stack else 0,
        }
    return told


def played_ms(stack: Stack, now: datetime) -> int:
    stretch = now - (stack.playing_since or now)
    return stack.played_ms + max(stretch // timedelta(milliseconds=1), 0)


def settings(table: LockedTable) -> Message:
    row, terms = table.row, table.terms
    offered = []
    for bet in BETS.values():
        minimum, maximum = bet.limits(terms.minimum, terms.maximum)
        offered.append(
            {
                "bet": bet.key,
                "pays": bet.pays,
                "commission_percent": bet.commission_percent,
                "minimum": minimum,
                "maximum": maximum,
            }
        )
    return {
        "slug": row.slug,
        "name": str(row),
        "rehearsal": row.rehearsal,
        "company_allowed": row.company_allowed,
        "stack": row.stack * CHIP,
        "minimum": terms.minimum,
        "maximum": terms.maximum,
        "betting_seconds": terms.betting_seconds,
        "pace": terms.pace,
        "squeeze": terms.squeeze.value,
        "bets": offered,
    }


def seat(stack: Stack) -> Message:
    return {
        "seat": stack.seat,
        "name": stack.guest.name,
        "tag": stack.guest_id,
        "house": stack.guest.style or None,
        "stack": stack.chips,
        "bets": stack.bets,
        "ready": stack.ready,
        "away": stack.away,
        "sitting_out": stack.sitting_out,
        "leaving": stack.leaving,
        "squeezes": stack.squeezes,
    }


def shoe(table: LockedTable) -> Message:
    return {"number": table.round.shoe.number, "seat": table.round.holder}


def supply(table: LockedTable) -> Message:
    """What can be seen of the shoe from outside it."""
    round_, order = table.round, table.round.shoe.order
    out = round_.position + round_.drawn
    last_hand = order.is_last_hand(round_.position)
    burn_on_show = round_.drawn == 0 and 0 < round_.position == order.first_position
    return {
        "cards_left": len(order.cards) - out,
        "cut_card": last_hand or order.cut_card_is_out(out),
        "last_hand": last_hand,
        "burn": {"card": order.cards[0], "count": order.burned} if burn_on_show else None,
    }


def draw_by(table: LockedTable) -> int | None:
    """When the cards are drawn for a holder who has not drawn them."""
    return milliseconds(table.round.step_at) if table.round.step == Step.DRAW else None


def dealt(table: LockedTable) -> dict[str, int]:
    """How many cards lie on each side, face up or down."""
    on_felt = [side for side, _ in table.secret_hand.turning_order[: table.round.drawn]]
    return {side.value: on_felt.count(side) for side in Side}


def face_up(table: LockedTable) -> dict[str, list[str]]:
    hand = table.secret_hand
    cards: dict[str, list[str]] = {side.value: [] for side in Side}
    for side, index in hand.turning_order[: table.round.turned]:
        cards[side].append(hand.cards(side)[index])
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
        "until": milliseconds(round_.step_at),
        "face": hand.cards(side)[index] if round_.lifted else None,
    }


def result(hand: Hand, wagers: Sequence[Wager]) -> Message:
    return {
        **_cards_of(hand),
        "player_total": hand.cards.total(Side.PLAYER),
        "banker_total": hand.cards.total(Side.BANKER),
        "payouts": [
            {
                "seat": wager.seat,
                "bet": wager.bet,
                "stake": wager.stake,
                "returned": wager.returned,
                "commission": wager.commission,
                "dealer": base_dealer(wager.seat),
            }
            for wager in wagers
        ],
    }


def roads(records: Sequence[Hand]) -> Message:
    hands = [record.cards for record in records]
    beads = []
    for index, record in enumerate(records):
        col, row = road_rules.bead_cell(index)
        beads.append({"col": col, "row": row, **_cards_of(record)})
    return {
        "bead": beads,
        "big": big_road(records),
        **{
            name: [asdict(mark) for mark in marks]
            for name, marks in road_rules.derived_roads(hands).items()
        },
        "ask": {side.value: road_rules.ask(hands, side) for side in Side},
        "counts": road_rules.counts(hands),
    }


def big_road(records: Sequence[Hand]) -> list[Message]:
    return [asdict(mark) for mark in road_rules.big_road([record.cards for record in records])]


def newest_marks(records: Sequence[Hand]) -> Message:
    """`roads`, each cut to its last mark: one hand adds or changes no other."""
    return {
        name: road[-1:] if isinstance(road, list) else road for name, road in roads(records).items()
    }


def chat_line(line: ChatLine) -> Message:
    return {
        "tag": line.guest_id,
        "name": line.guest.name,
        "seat": line.seat,
        "text": line.text,
        "reaction": line.reaction or None,
        "at": milliseconds(line.at),
    }


def _cards_of(hand: Hand) -> Message:
    return {
        "hand": hand.number,
        "player": hand.cards.player,
        "banker": hand.cards.banker,
        "winner": hand.winner,
        "pairs": hand.cards.pairs,
    }
