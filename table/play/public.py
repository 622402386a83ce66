"""The one gate for what clients see. Everything is listed by name, and no row goes out whole.

A card's face leaves here only once it is turned, or has begun to lift.
"""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

import msgspec

from table.models import ChatLine, Claim, Guest, Hand, Phase, Purse, Stack, Step, Terms, Wager
from table.play.locked import LockedTable, Message
from table.rules import fairness
from table.rules import roads as road_rules
from table.rules.amounts import CHIP
from table.rules.bets import Pays
from table.rules.cards import DECK
from table.rules.hand import Side
from table.rules.seats import base_dealer
from table.rules.shoe import DECKS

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
        **clocks(table),
        "shoe": shoe(table),
        "seal": seal(table),
        "tournament": tournament(table),
        "queue": queue(table),
        "announcement": round_.announcement,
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
    claims = dict(Claim.objects.filter(asker__in=guest_ids).values_list("asker", "wanted__name"))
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
            "muted": guest.muted,
            "claim": claims.get(guest.pk),
        }
    if night := table.row.night_id:
        # There is one stack for the night, and one result.
        for purse in Purse.objects.filter(night=night, guest__in=guest_ids, table=None):
            told[purse.guest_id]["stack"] = purse.chips
        others = Stack.objects.filter(table__night=night, guest__in=guest_ids)
        for other in others.exclude(table=table.row):
            told[other.guest_id]["net"] += other.net
            told[other.guest_id]["played_ms"] += other.played_ms
    return told


def played_ms(stack: Stack, now: datetime) -> int:
    stretch = now - (stack.playing_since or now)
    return stack.played_ms + max(stretch // timedelta(milliseconds=1), 0)


def settings(table: LockedTable) -> Message:
    row, terms = table.row, table.terms
    offered = []
    for bet in terms.bets.values():
        minimum, maximum = bet.limits(terms.minimum, terms.maximum)
        offered.append(
            {
                "bet": bet.key,
                "name": bet.name,
                "pays": _number(bet.pays),
                "lines": [{"when": line.when, "pays": _number(line.pays)} for line in bet.lines],
                "commission_percent": bet.commission_percent,
                "minimum": minimum,
                "maximum": maximum,
            }
        )
    return {
        "slug": row.slug,
        "name": str(row),
        "rehearsal": row.rehearsal,
        "company_allowed": company_allowed(table),
        "fresh_stacks": fresh_stacks(table),
        "locked": row.locked,
        "closing": row.closed,
        "night": row.night and {"slug": row.night.slug, "name": row.night.name},
        "game": terms.game.value,
        "commission_boxes": terms.commission_boxes,
        "stack": row.stack * CHIP,
        "minimum": terms.minimum,
        "maximum": terms.maximum,
        "betting_seconds": terms.betting_seconds,
        "pace": terms.pace,
        "squeeze": terms.squeeze.value,
        "bets": offered,
    }


def company_allowed(table: LockedTable) -> bool:
    return table.row.company_allowed and not table.round.tournament_id


def fresh_stacks(table: LockedTable) -> bool:
    return table.row.fresh_stacks and not table.round.tournament_id


def tournament(table: LockedTable) -> Message | None:
    round_ = table.round
    if round_.tournament is None or table.terms.tournament != round_.tournament_id:
        return None
    return {"hands": round_.tournament.hands, "hands_left": round_.hands_left}


def queue(table: LockedTable) -> list[Message]:
    guests = Guest.objects.in_bulk(table.round.queue)
    return [{"tag": tag, "name": guests[tag].name} for tag in table.round.queue]


def seat(stack: Stack) -> Message:
    return {
        "seat": stack.seat,
        "name": stack.guest.name,
        "tag": stack.guest_id,
        "house": stack.guest.style or None,
        "stack": stack.chips,
        "owed": stack.owed,
        "bets": stack.bets,
        "ready": stack.ready,
        "away": stack.away,
        "sitting_out": stack.sitting_out,
        "leaving": stack.leaving,
        "squeezes": stack.squeezes,
    }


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


def clocks(table: LockedTable) -> Message:
    """The deadlines that guests are shown. None runs while the table is paused."""
    return {
        "paused": table.round.paused_at is not None,
        "closes_at": closes_at(table),
        "draw_by": draw_by(table),
        "cut_by": cut_by(table),
    }


def closes_at(table: LockedTable) -> int | None:
    return _running(table, table.round.closes_at)


def draw_by(table: LockedTable) -> int | None:
    """When the cards are drawn for a holder who has not drawn them."""
    return _running(table, table.round.step_at) if table.round.step == Step.DRAW else None


def cut_by(table: LockedTable) -> int | None:
    """When the shoe is cut for a holder who has not cut it."""
    return _running(table, table.round.step_at) if table.round.step == Step.CUT else None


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
        "until": _running(table, round_.step_at),
        "face": hand.cards(side)[index] if round_.lifted else None,
    }


def result(hand: Hand, wagers: Sequence[Wager]) -> Message:
    """Where commission goes into boxes, `returned` is the win in full and `owed` is the box's."""
    boxed = hand.terms.get("commission_boxes")
    return {
        **_cards_of(hand),
        "player_total": hand.cards.total(Side.PLAYER),
        "banker_total": hand.cards.total(Side.BANKER),
        "winning_bets": [
            key
            for key, bet in msgspec.convert(hand.terms, Terms).bets.items()
            if bet.wins(hand.cards)
        ],
        "payouts": [
            {
                "seat": wager.seat,
                "bet": wager.bet,
                "stake": wager.stake,
                "returned": wager.returned + (wager.commission if boxed else 0),
                "owed": wager.commission if boxed else 0,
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


def _running(table: LockedTable, deadline: datetime | None) -> int | None:
    return None if table.round.paused_at else milliseconds(deadline)


def _number(pays: Pays) -> float:
    return pays if isinstance(pays, int) else float(pays)


def _cards_of(hand: Hand) -> Message:
    return {
        "hand": hand.number,
        "player": hand.cards.player,
        "banker": hand.cards.banker,
        "winner": hand.winner,
        "pairs": hand.cards.pairs,
    }
