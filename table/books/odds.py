"""A table's odds: in a fresh shoe, and in the cards that its guests have not yet seen.

They are computed when someone asks, once for all who ask about the same cards.
"""

from collections import Counter
from functools import lru_cache
from threading import Lock
from typing import Any, Final

import msgspec
from django.db.models.functions import Left

from table.books.moment import one_moment
from table.models import Hand, Round, Table, Terms, VoidHand
from table.rules.cards import Card
from table.rules.hand import MOST_CARDS
from table.rules.odds import Odds, Reckoning, fresh, full_shoe, reckon

SHOES_REMEMBERED: Final = 256

# One for all tables, since Python would run their computations in turn anyway.
_RECKONING: Final = Lock()


def of_table(table: Table) -> dict[str, Any]:
    with one_moment():
        round_ = (
            Round.objects.filter(table=table)
            .annotate(first_card=Left("shoe__secret_order", 2))
            .values("terms", "position", "shoe", "shoe__number", "shoe__rehearsal", "first_card")
            .get()
        )
        shown = _shown_in_hands(round_["shoe"])
    seen = [card for cards in shown.values() for card in cards]
    # The position stays at 0 from the shuffle until the first card is turned.
    if round_["position"]:
        seen.append(round_["first_card"])
    # A rehearsal shoe may hold any cards at all.
    unseen = None if round_["shoe__rehearsal"] else full_shoe().total() - len(seen)
    with _RECKONING:
        at_first = fresh()
        now = _without(tuple(sorted(seen))) if unseen and unseen >= MOST_CARDS else None
    return {
        "shoe": round_["shoe__number"],
        "hand": max(shown, default=None),
        "unseen": unseen,
        "bets": [
            {
                "bet": key,
                "name": bet.name,
                "fresh": _figures(at_first.bets[bet.name]),
                "now": now and _figures(now.bets[bet.name]),
            }
            for key, bet in msgspec.convert(round_["terms"], Terms).bets.items()
        ],
    }


def _shown_in_hands(shoe_id: int) -> dict[int, list[Card]]:
    """By the hand's number. Neither record exists until its hand is over."""
    settled = Hand.objects.filter(shoe=shoe_id).values_list("number", "player", "banker")
    void = VoidHand.objects.filter(shoe=shoe_id).values_list("number", "shown")
    return {
        **{number: [*player.split(), *banker.split()] for number, player, banker in settled},
        **{number: [*shown["player"], *shown["banker"]] for number, shown in void},
    }


@lru_cache(maxsize=SHOES_REMEMBERED)
def _without(seen: tuple[Card, ...]) -> Reckoning:
    return reckon(full_shoe() - Counter(seen))


def _figures(odds: Odds) -> dict[str, float]:
    return {"win": float(odds.win), "push": float(odds.push), "edge": float(odds.edge * 100)}
