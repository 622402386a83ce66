"""One guest's hands at one table: what they came to, beside what the odds expected."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Final

import msgspec
from django.db.models import Exists, F, OuterRef, Prefetch, QuerySet, Sum

from table.books.moment import one_moment
from table.models import Action, Entry, Hand, Stack, Terms, Wager
from table.rules.bets import Bet
from table.rules.odds import edge_of

PAGE: Final = 50
NO_HANDS: Final = {"hands": [], "more": False, "net": 0, "expected": 0, "forfeited": 0}


@dataclass(frozen=True, slots=True)
class Result:
    net: int
    expected: Fraction


def page(stack: Stack, before: int | None = None) -> dict[str, Any]:
    """The hands that they bet on, newest first, each with the running results after it."""
    wagers = Wager.objects.filter(stack=stack)
    earlier = wagers if before is None else wagers.filter(hand__number__lt=before)
    newest = earlier.order_by("-hand_id").values_list("hand", flat=True).distinct()[: PAGE + 1]
    forfeits = stack.entries.filter(kind=Entry.Kind.FORFEIT)
    with one_moment():
        hands = list(
            Hand.objects.filter(pk__in=list(newest))
            .annotate(was_reversed=Exists(Action.objects.filter(reversed_hand=OuterRef("pk"))))
            .select_related("shoe")
            .defer("shoe__secret_order", "shoe__secret_seed")
            .prefetch_related(Prefetch("wagers", wagers.order_by("pk")))
            .order_by("-number")
        )
        total = result_of(wagers)
        running = total if before is None else result_of(earlier)
        forfeited = forfeits.aggregate(all=Sum("amount", default=0))["all"]
    rows = []
    for hand in hands[:PAGE]:
        bets, terms = hand.wagers.all(), msgspec.convert(hand.terms, Terms)
        net = sum(wager.returned - wager.stake for wager in bets)
        expected = sum(_expected(wager.stake, terms.bets[wager.bet]) for wager in bets)
        without = Result(running.net - net, running.expected - expected)
        rows.append(
            {
                "hand": hand.number,
                "shoe": hand.shoe.number,
                "player": hand.cards.player,
                "banker": hand.cards.banker,
                "winner": hand.winner,
                "bets": [wager.outcome for wager in bets],
                "net": net,
                "running": running.net,
                # The step between rounded totals: the column adds up, and no error builds up in it.
                "expected": round(running.expected) - round(without.expected),
                "running_expected": round(running.expected),
                "reversed": hand.was_reversed,
            }
        )
        if not hand.was_reversed:
            running = without
    return {
        "hands": rows,
        "more": len(hands) > PAGE,
        "net": total.net,
        "expected": round(total.expected),
        "forfeited": int(forfeited),
    }


def result_of(wagers: QuerySet[Wager]) -> Result:
    """Over those that stand: a reversed hand counts for nothing."""
    sums = (
        wagers.filter(hand__reversal=None)
        .values_list("bet", "hand__terms")
        .annotate(staked=Sum("stake"), net=Sum(F("returned") - F("stake")))
    )
    net, expected = 0, Fraction()
    for bet, terms, staked, gained in sums:
        net += int(gained)
        expected += _expected(int(staked), msgspec.convert(terms, Terms).bets[bet])
    return Result(net, expected)


def _expected(stake: int, bet: Bet) -> Fraction:
    """The guest's average result on this stake, which is a loss."""
    return -stake * edge_of(bet)
