"""One hand told again, for a dispute, from its own record and never from its shoe."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Final

import msgspec
from django.db.models import QuerySet

from table.models import Entry, Guest, Hand, Terms, VoidHand, Wager
from table.rules import hand as hand_rules
from table.rules.bets import PUSHES, Bet
from table.rules.cards import Card, total, value
from table.rules.hand import BANKER_DRAWS_AGAINST, Side, Winner

FIRST_FOUR: Final = ((Side.PLAYER, 0), (Side.BANKER, 0), (Side.PLAYER, 1), (Side.BANKER, 1))


@dataclass(frozen=True, slots=True)
class Dealt:
    side: Side
    card: Card | None
    """None if the hand was called off before anyone saw it."""


@dataclass(frozen=True, slots=True)
class Settled:
    wager: Wager
    bet: Bet
    line: str
    """The line of the pay table that decided it."""

    @property
    def result(self) -> int:
        return self.wager.returned - self.wager.stake

    @property
    def won(self) -> int:
        """Before commission."""
        return self.result + self.wager.commission


@dataclass(frozen=True, slots=True)
class Seat:
    number: int
    guest: Guest
    bets: list[Settled]
    before: int

    @property
    def after(self) -> int:
        return self.before + sum(bet.result for bet in self.bets)


def terms(hand: Hand) -> Terms:
    return msgspec.convert(hand.terms, Terms)


def dealt(cards: hand_rules.Hand) -> list[Dealt]:
    """In the order in which they left the shoe."""
    places = (*FIRST_FOUR, *cards.turning_order[len(FIRST_FOUR) :])
    return [Dealt(side, cards.cards(side)[index]) for side, index in places]


def dealt_before_void(void: VoidHand) -> list[Dealt]:
    places = [*FIRST_FOUR]
    if void.spent > len(places):
        # A third card comes only once the first four are face up, so this gives nothing away.
        if hand_rules.player_draws(total(void.shown[Side.PLAYER][:2])):
            places.append((Side.PLAYER, 2))
        places.append((Side.BANKER, 2))
    return [
        Dealt(side, void.shown[side][index] if index < len(void.shown[side]) else None)
        for side, index in places[: void.spent]
    ]


def rulings(cards: hand_rules.Hand) -> list[str]:
    """Why each side drew or stood, and who won."""
    naturals = [
        f"{side.title()} has a natural {cards.total(side)}"
        for side in Side
        if cards.is_natural(side)
    ]
    if naturals:
        return [f"{' and '.join(naturals)}, so neither side draws.", outcome(cards)]
    player = "Player draws on Nothing to 5 and stands on 6 or 7"
    return [
        _ruling(cards, Side.PLAYER, player),
        _ruling(cards, Side.BANKER, _bankers_rule(cards)),
        outcome(cards),
    ]


def outcome(cards: hand_rules.Hand) -> str:
    low, high = map(points, sorted(map(cards.total, Side)))
    if cards.winner is Winner.TIE:
        return f"Tie hand, at {high}."
    return f"{cards.winner.title()} wins, {high} over {low}."


def points(count: int) -> str:
    return str(count or "Nothing")


def seats(hand: Hand) -> list[Seat]:
    offered, found = terms(hand).bets, []
    wagers = hand.wagers.select_related("stack__guest").order_by("seat", "pk")
    for number, group in groupby(wagers, attrgetter("seat")):
        own = list(group)
        bets = [Settled(w, offered[w.bet], _line(offered[w.bet], hand.cards)) for w in own]
        found.append(Seat(number, own[0].stack.guest, bets, own[0].held_before))
    return found


def forfeits(hand: Hand) -> QuerySet[Entry]:
    """Those taken at its table as it was settled. A forfeit has no wager to name a hand by."""
    taken = Entry.objects.filter(kind=Entry.Kind.FORFEIT, stack__table=hand.table_id)
    return taken.filter(at=hand.settled_at).select_related("stack__guest").order_by("pk")


def _ruling(cards: hand_rules.Hand, side: Side, rule: str) -> str:
    start = f"{side.title()} has {points(total(cards.cards(side)[:2]))}"
    if not cards.drew(side):
        return f"{start} and stands: {rule}."
    return f"{start} and draws, making {points(cards.total(side))}: {rule}."


def _bankers_rule(cards: hand_rules.Hand) -> str:
    if not cards.drew(Side.PLAYER):
        return "when Player stands, Banker draws on Nothing to 5 and stands on 6 or 7"
    start, third = total(cards.banker[:2]), points(value(cards.player[2]))
    draws = BANKER_DRAWS_AGAINST[start]
    stands = set(range(10)) - draws
    if not (draws and stands):
        return f"on {points(start)}, Banker {'draws' if draws else 'stands'} whatever Player drew"
    if len(stands) == 1:
        when = f"unless Player's third card counts {min(stands)}"
    else:
        span = f"{min(draws)} {'or' if len(draws) == 2 else 'to'} {max(draws)}"
        when = f"only if Player's third card counts {span}"
    return f"on {start}, Banker draws {when}, and it counts {third}"


def _line(bet: Bet, cards: hand_rules.Hand) -> str:
    line = next((line for line in bet.lines if line.holds(cards)), None)
    if line is None:
        return "Loses"
    if line.pays == PUSHES:
        return f"{line.when}: a push"
    return f"{line.when}: pays {float(line.pays):g} to 1"
